// Scores pages for one reading of a query. Each unit of the query earns the strength of the best
// clue that covers it, so no single way of cutting the query into words has to be right.
import { cluesOf } from "./clues.js";

// How much of a clue's worth it keeps when every page has it.
const COMMON_WORTH = 0.55;
// How much of the score asks that the words stand in one passage, not just on one page.
const TOGETHER_SHARE = 0.4;
const EXACT_NAME_BONUS = 0.5;
// In choosing where to land, words that only name the page count for this much.
const SUBJECT_WORTH = 0.15;

/**
 * Returns `{page, score, coverage, landings}` for each page that matches at all. `coverage` is the
 * share of the needed units that it has, and `landings()` ranks its entries.
 */
export function rankPages(phrases, library, evidenceOf) {
  const { weights, needed, clues: bare } = cluesOf(phrases, library);
  const clues = bare.map((clue) => ({ ...clue, ...evidenceOf(clue.units) }));
  for (const clue of clues)
    clue.power = clue.worth * (COMMON_WORTH + (1 - COMMON_WORTH) * clue.rarity);
  const neededWeights = weights.map((weight, at) => (needed[at] ? weight : 0));
  const best = new Float32Array(weights.length);

  /** Averages, over the query's units, the best strength that a clue gives each. */
  function average(among, strengthOf, by = weights) {
    best.fill(0);
    for (const clue of among) {
      const strength = strengthOf(clue);
      for (let at = clue.start; at < clue.end; at++) if (strength > best[at]) best[at] = strength;
    }
    let [sum, total] = [0, 0];
    for (let at = 0; at < by.length; at++) {
      sum += by[at] * best[at];
      total += by[at];
    }
    return sum / total;
  }

  const exact = new Map();
  for (const { entry, weight } of library.names.exactly(phrases.flat())?.uses ?? []) {
    const { page } = library.entries[entry];
    exact.set(page, Math.max(weight, exact.get(page) ?? 0));
  }

  return [...cluesByPage(clues)].map(([page, found]) => {
    const entries = entriesOf(page, library).filter((entry) =>
      found.some((clue) => clue.entries.has(entry)),
    );
    const own = (clue, entry) => clue.entries.get(entry) ?? 0;
    const together = entries.reduce(
      (most, entry) =>
        Math.max(
          most,
          average(
            found,
            (clue) => clue.power * Math.max(own(clue, entry), clue.subjects.get(page) ?? 0),
          ),
        ),
      0,
    );
    const anywhere = average(found, (clue) => clue.power * clue.pages.get(page));
    const coverage = average(found, (clue) => (clue.isProof ? 1 : 0.5), neededWeights);
    const score =
      (TOGETHER_SHARE * together + (1 - TOGETHER_SHARE) * anywhere) * (0.4 + 0.6 * coverage) +
      EXACT_NAME_BONUS * (exact.get(page) ?? 0);

    const landings = () => {
      const title = library.pages[page].entry;
      const worth = (clue) => (own(clue, title) > 0.5 ? SUBJECT_WORTH : 1);
      return entries
        .map((entry) => ({
          entry,
          score: average(found, (clue) => clue.power * worth(clue) * own(clue, entry)),
          strength: average(found, (clue) => clue.worth * own(clue, entry)),
        }))
        .sort((one, other) => other.score - one.score);
    };
    return { page, score, coverage, landings, clues: found };
  });
}

function cluesByPage(clues) {
  const found = new Map();
  for (const clue of clues) {
    for (const page of clue.pages.keys()) {
      if (!found.has(page)) found.set(page, []);
      found.get(page).push(clue);
    }
  }
  return found;
}

function entriesOf(page, { pages, entries }) {
  const first = pages[page].entry;
  const end = pages[page + 1]?.entry ?? entries.length;
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}
