// Scores pages for one reading of a query. Each unit of the query earns the strength of the best
// clue that covers it, so no single way of cutting the query into words has to be right.
import { cluesOf } from "./clues.js";

// How much of its worth a clue keeps when every page has it.
const COMMON_WORTH = 0.55;
// How much of the score asks that the words stand in one passage, not just on one page.
const TOGETHER_SHARE = 0.4;
// How much of the score is lost with all coverage.
const COVERAGE_SHARE = 0.6;
// A page that has the whole query as a name goes by the kind of name, and only then by the rest.
const EXACT_NAME_SCORE = 1.2;
const EXACT_REST_SHARE = 0.25;
// Only this many of the likeliest pages are read passage by passage.
const MOST_EXAMINED = 200;
// In choosing where to land, words that are only the page's title count for this much.
const TITLE_WORTH = 0.15;
// Anything stronger than this comes from a name, not from running text.
const NAMED_STRENGTH = 0.45;

/** One reading of a query, with the evidence for each of its clues. */
export class Ranking {
  #library;
  #weights;
  #neededWeights;
  #cluesByPage = new Map();
  #exactNames = new Map();

  constructor(phrases, library, evidenceOf) {
    const { weights, needed, clues } = cluesOf(phrases, library);
    this.#library = library;
    this.#weights = weights;
    this.#neededWeights = weights.map((weight, at) => (needed[at] ? weight : 0));
    for (const bare of clues) {
      const clue = { ...bare, ...evidenceOf(bare.units) };
      clue.power = clue.worth * (COMMON_WORTH + (1 - COMMON_WORTH) * clue.rarity);
      for (const page of clue.pages.keys()) {
        if (!this.#cluesByPage.has(page)) this.#cluesByPage.set(page, []);
        this.#cluesByPage.get(page).push(clue);
      }
    }
    for (const { entry, weight } of library.names.exactly(phrases.flat())?.uses ?? []) {
      const { page } = library.entries[entry];
      this.#exactNames.set(page, Math.max(weight, this.#exactNames.get(page) ?? 0));
    }
  }

  /** Returns `{page, score, coverage}`. Coverage is the share of the needed units that it has. */
  pages(isWanted) {
    const estimates = [...this.#cluesByPage.keys()].filter(isWanted).map((page) => {
      const clues = this.#cluesByPage.get(page);
      const anywhere = average(clues, this.#weights, (clue) => clue.power * clue.pages.get(page));
      const coverage = average(clues, this.#neededWeights, (clue) => proofOf(clue, page));
      return { page, anywhere, coverage, most: this.#score(page, anywhere, coverage) };
    });
    estimates.sort((one, other) => other.most - one.most);
    return estimates.slice(0, MOST_EXAMINED).map(({ page, anywhere, coverage }) => {
      const strength = TOGETHER_SHARE * this.#together(page) + (1 - TOGETHER_SHARE) * anywhere;
      return { page, coverage, score: this.#score(page, strength, coverage) };
    });
  }

  /** Returns `{entry, strength}` for each of a page's entries that match, best first. */
  landings(page) {
    const clues = this.#cluesByPage.get(page);
    const title = this.#library.pages[page].entry;
    const inTitle = clues.filter(
      (clue) => clue.isProof && clue.entries.get(title) > NAMED_STRENGTH,
    );
    const weights = this.#weights.map((weight, at) =>
      inTitle.some(({ start, end }) => start <= at && at < end) ? TITLE_WORTH * weight : weight,
    );
    // Squaring the worth lands on the reader's own word sooner than on a synonym.
    const strengthOf = (entry) =>
      average(clues, weights, (clue) => clue.worth ** 2 * (clue.entries.get(entry) ?? 0));
    return this.#entriesOf(page)
      .map((entry) => ({ entry, strength: strengthOf(entry) }))
      .sort((one, other) => other.strength - one.strength);
  }

  /** Returns the text to highlight on a page: `all` of it, and the part that was `typed`. */
  needles(page) {
    const clues = this.#cluesByPage.get(page).filter(({ needle }) => needle);
    const shown = clues.some(({ isProof }) => isProof)
      ? clues.filter(({ isProof }) => isProof)
      : clues;
    return {
      all: shown.map(({ needle }) => needle),
      typed: shown.filter(({ isSynonym }) => !isSynonym).map(({ needle }) => needle),
    };
  }

  #score(page, strength, coverage) {
    const score = strength * (1 - COVERAGE_SHARE * (1 - coverage));
    const exact = EXACT_NAME_SCORE * (this.#exactNames.get(page) ?? 0);
    return Math.max(score, exact + EXACT_REST_SHARE * score);
  }

  /** The best that one entry does, when the page's own names count in all of its entries. */
  #together(page) {
    const clues = this.#cluesByPage.get(page);
    const strengthIn = (entry) => (clue) =>
      clue.power * Math.max(clue.entries.get(entry) ?? 0, clue.subjects.get(page) ?? 0);
    return this.#entriesOf(page).reduce(
      (most, entry) => Math.max(most, average(clues, this.#weights, strengthIn(entry))),
      0,
    );
  }

  #entriesOf(page) {
    const { pages, entries } = this.#library;
    const clues = this.#cluesByPage.get(page);
    const end = pages[page + 1]?.entry ?? entries.length;
    const found = [];
    for (let entry = pages[page].entry; entry < end; entry++) {
      if (clues.some((clue) => clue.entries.has(entry))) found.push(entry);
    }
    return found;
  }
}

/** One character of a word is some match if it is rare and in a name, and else next to none. */
function proofOf(clue, page) {
  if (clue.isProof) return 1;
  return clue.pages.get(page) > NAMED_STRENGTH ? Math.min(0.7, clue.rarity) : 0.15;
}

/** Averages, over the query's units, the best strength that a clue gives each. */
function average(clues, weights, strengthOf) {
  const best = weights.map(() => 0);
  for (const clue of clues) {
    const strength = strengthOf(clue);
    for (let at = clue.start; at < clue.end; at++) best[at] = Math.max(best[at], strength);
  }
  let [sum, total] = [0, 0];
  for (let at = 0; at < weights.length; at++) {
    sum += weights[at] * best[at];
    total += weights[at];
  }
  return sum / total;
}
