// A query in, results out.
import { evidenceFor } from "./evidence.js";
import { rankPages } from "./ranking.js";
import { readingsOf } from "./readings.js";
import { highlight, snippet } from "./snippets.js";

const MOST_RESULTS = 20;
const MOST_PER_PAGE = 3;
const CURRENT_BOOK_BOOST = 1.04;
// Below these, a page shares only a stray character with the query, or is far behind the best.
const LEAST_COVERAGE = 0.2;
const LEAST_OF_BEST = 0.1;
// A page's further results must be called by the words, not merely mention them.
const NAMED_STRENGTH = 0.35;

/** Returns the best results for a reader who is in the book `currentBook`. */
export function search(library, query, currentBook) {
  const known = new Map();
  const evidenceOf = (units) => {
    const key = units.join(" ");
    if (!known.has(key)) known.set(key, evidenceFor(units, library));
    return known.get(key);
  };
  const best = new Map();
  for (const { phrases, weight, isGuess } of readingsOf(query, library)) {
    for (const match of rankPages(phrases, library, evidenceOf)) {
      const isHere = library.pages[match.page].book === currentBook;
      match.score *= weight * (isHere ? CURRENT_BOOK_BOOST : 1);
      match.isPartial = isGuess || match.coverage < 0.999;
      if (match.coverage >= LEAST_COVERAGE && match.score > (best.get(match.page)?.score ?? 0)) {
        best.set(match.page, match);
      }
    }
  }
  const ranked = [...best.values()].sort(
    (one, other) => other.score - one.score || one.page - other.page,
  );
  return ranked
    .slice(0, MOST_RESULTS)
    .filter(({ score }) => score >= LEAST_OF_BEST * ranked[0].score)
    .flatMap((match) => placesOn(match, library).map((entry) => describe(entry, match, library)))
    .slice(0, MOST_RESULTS);
}

function placesOn(match, { entries }) {
  const [first, ...others] = match.landings();
  const named = others.filter(({ strength }) => strength >= NAMED_STRENGTH);
  const byAnchor = new Map();
  for (const { entry } of [first, ...named]) {
    if (!byAnchor.has(entries[entry].anchor)) byAnchor.set(entries[entry].anchor, entries[entry]);
  }
  return [...byAnchor.values()].slice(0, MOST_PER_PAGE);
}

function describe(entry, { clues, isPartial, score }, library) {
  const page = library.pages[entry.page];
  const title = library.entries[page.entry].label;
  const needles = clues.filter((clue) => clue.isProof && clue.needle).map((clue) => clue.needle);
  return {
    kind: entry.kind,
    book: page.book,
    page: page.id,
    anchor: entry.anchor,
    bookTitle: library.books.get(page.book),
    title: highlight(title, needles, library.fold),
    section: highlight(entry.kind === "page" ? "" : entry.label, needles, library.fold),
    snippet: snippet(entry.text, needles, library.fold),
    isPartial,
    score,
  };
}
