// The running text, in blocks that are scanned: an exact index of every pair of characters in a big
// book would not fit a phone. A small filter for each block says which pairs it may hold.
import { isLatin, locate } from "./units.js";

const BLOCK_CHARACTERS = 4000;
const FILTER_BITS = 15;
const MOST_COUNTED = 4;

const bitOf = (first, second) =>
  Math.imul(first * 0x10000 + second, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** A bit for each character, and for each pair. */
function filterOf(folded) {
  const filter = new Uint8Array(2 ** FILTER_BITS / 8);
  for (let at = 0, before = 0; at < folded.length; at++) {
    const code = folded.charCodeAt(at);
    const single = bitOf(0, code);
    const pair = bitOf(before, code);
    filter[single >> 3] |= 1 << (single & 7);
    filter[pair >> 3] |= 1 << (pair & 7);
    before = code;
  }
  return filter;
}

export class Texts {
  /** `{folded, filter, starts, firstEntry}`: `starts` has each entry's offset, then the end. */
  blocks = [];
  count = 0;

  /** Adds the folded texts of the next entries. */
  add(texts) {
    let [held, starts] = [[], [0]];
    for (const [index, text] of texts.entries()) {
      held.push(text);
      starts.push(starts.at(-1) + text.length + 1);
      if (starts.at(-1) < BLOCK_CHARACTERS && index < texts.length - 1) continue;
      const folded = held.join("\n");
      this.blocks.push({ folded, filter: filterOf(folded), starts, firstEntry: this.count });
      this.count += held.length;
      [held, starts] = [[], [0]];
    }
  }

  /**
   * Calls `visit(entry, count)` for each entry from `from` up to `to` whose text holds `needle`,
   * until it has met `most`. Returns the first entry that it has not read.
   */
  scan(needle, visit, { from = 0, to = Infinity, most = Infinity }) {
    const bits = Array.from({ length: needle.length }, (_, at) =>
      bitOf(at ? needle.charCodeAt(at - 1) : 0, needle.charCodeAt(at)),
    );
    const isWord = isLatin(needle);
    let met = 0;
    for (let block = this.#blockOf(from); block < this.blocks.length; block++) {
      const { folded, filter, starts, firstEntry } = this.blocks[block];
      if (firstEntry >= to || met >= most) return Math.min(firstEntry, to);
      if (!bits.every((bit) => filter[bit >> 3] & (1 << (bit & 7)))) continue;
      const next = (start) =>
        isWord ? locate(folded, needle, start, true) : folded.indexOf(needle, start);
      let index = Math.max(0, from - firstEntry);
      let at = next(starts[index] ?? Infinity);
      while (at >= 0) {
        while (starts[index + 1] <= at) index++;
        if (firstEntry + index >= to) break;
        const end = starts[index + 1];
        let count = 0;
        while (at >= 0 && at < end) at = next(++count < MOST_COUNTED ? at + 1 : end);
        visit(firstEntry + index, count);
        met++;
      }
    }
    return to;
  }

  #blockOf(entry) {
    let [low, high] = [0, this.blocks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.blocks[middle].firstEntry <= entry) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
