// Highlights as data: a list of strings in which every second one is a match.
import { isLatin, locate } from "./units.js";

const SNIPPET_CHARACTERS = 90;
// A match further in than this would fall off a phone's two lines.
const VISIBLE_CHARACTERS = 34;
const LEAD_CHARACTERS = 14;

export function highlight(text, needles, fold) {
  return split(text, marks(fold(text), needles));
}

/** Returns the length of the longest needle that `text` holds. */
export function longestMatch(text, needles, fold) {
  const folded = fold(text);
  return Math.max(0, ...needles.map((needle) => (locate(folded, needle) < 0 ? 0 : needle.length)));
}

/** Returns the part of `text` that shows the most of the needles, highlighted. */
export function snippet(text, needles, fold) {
  const found = marks(fold(text), needles);
  const shownFrom = (start) => {
    const shown = found.filter(([from, to]) => from >= start && to <= start + VISIBLE_CHARACTERS);
    return [...new Set(shown.map(([from, to]) => text.slice(from, to)))].join("").length;
  };
  const starts = found.map(([from]) => clauseStart(text, from));
  const start = starts.reduce((best, at) => (shownFrom(at) > shownFrom(best) ? at : best), 0);
  const rest = [...text.slice(start)];
  const shown = rest.slice(0, SNIPPET_CHARACTERS).join("");
  const [lead, trail] = [start > 0, rest.length > SNIPPET_CHARACTERS].map((cut) =>
    cut ? "…" : "",
  );
  return highlight(lead + shown + trail, needles, fold);
}

function clauseStart(text, at) {
  const earliest = Math.max(0, at - LEAD_CHARACTERS);
  const pause = /[。！？；，：]\s*|[\udc00-\udfff]/.exec(text.slice(earliest, at));
  return earliest && pause ? earliest + pause.index + pause[0].length : earliest;
}

/** Returns the ranges that the needles cover, in order and merged. */
function marks(folded, needles) {
  const ranges = [];
  for (const needle of needles) {
    for (let at = locate(folded, needle); at >= 0; at = locate(folded, needle, at + 1)) {
      let end = at + needle.length;
      while (isLatin(needle) && /[a-z]/.test(folded.charAt(end))) end++;
      ranges.push([at, end]);
    }
  }
  const merged = [];
  for (const [from, to] of ranges.sort(([one], [other]) => one - other)) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

function split(text, ranges) {
  const edges = [0, ...ranges.flat(), text.length];
  return edges.slice(1).map((end, index) => text.slice(edges[index], end));
}
