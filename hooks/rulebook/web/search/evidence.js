// How strongly each page and each entry bears on one run of units, from 0 to about 1.
import { needleOf } from "./units.js";

// By how many times a passage holds the words.
const TEXT_STRENGTHS = [0, 0.22, 0.27, 0.3, 0.32];
// What a name is worth when the words are only a sliver of it.
const LEAST_NAME_SHARE = 0.4;
const REPETITION_BONUS = 0.15;
// An alias finds its page, but any section that really has the words is the better place to land.
const PAGE_ALIAS_STRENGTH = 0.2;

/**
 * Returns `entries` and `pages`, Maps from index to strength; `subjects`, the same for pages
 * whose own names hold the units; `rarity`; and `needle`, the text to highlight.
 */
export function evidenceFor(units, library) {
  const [entries, subjects, totals] = [new Map(), new Map(), new Map()];
  const needle = needleOf(units);
  const raise = (map, key, strength) => map.set(key, Math.max(map.get(key) ?? 0, strength));

  if (needle) library.scan(needle, (entry, count) => entries.set(entry, TEXT_STRENGTHS[count]));
  for (const { name, share } of library.names.holding(units)) {
    for (const { entry, weight, isAlias } of name.uses) {
      const strength = weight * (share >= 1 ? 1 : LEAST_NAME_SHARE + 0.45 * share);
      const { kind, page } = library.entries[entry];
      if (kind === "page") raise(subjects, page, strength);
      raise(entries, entry, kind === "page" && isAlias ? PAGE_ALIAS_STRENGTH : strength);
    }
  }

  const pages = new Map(subjects);
  for (const [entry, strength] of entries) {
    const { page } = library.entries[entry];
    raise(pages, page, strength);
    totals.set(page, (totals.get(page) ?? 0) + strength);
  }
  for (const [page, total] of totals) {
    pages.set(page, pages.get(page) + (REPETITION_BONUS * total) / (total + 1));
  }
  const pageCount = library.pages.length;
  const rarity = Math.log(1 + pageCount / Math.max(1, pages.size)) / Math.log(1 + pageCount);
  return { entries, subjects, pages, rarity, needle };
}
