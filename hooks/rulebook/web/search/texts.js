// The running text, in blocks that are scanned: an exact index of every pair of characters in a big
// book would not fit a phone. A small filter for each block says which pairs it may hold.
import { locate } from "./units.js";

const BLOCK_CHARACTERS = 800;
const FILTER_BITS = 14;
// The filters of this many blocks share an array, a bit each, so that one look tests them all.
const BLOCKS_PER_FILTER = 32;
const MOST_COUNTED = 4;

const slotOf = (code, salt) => Math.imul(code, salt) >>> (32 - FILTER_BITS);

/** Calls `visit` with a slot of the filter for each character, and with two for each pair. */
function eachSlot(text, visit) {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    visit(slotOf(code, 0x9e3779b1));
    if (!at) continue;
    const pair = (text.charCodeAt(at - 1) << 16) | code;
    visit(slotOf(pair, 0x9e3779b1));
    visit(slotOf(pair, 0x85ebca6b));
  }
}

export class Texts {
  /** `{folded, starts, firstEntry}`: `starts` has each entry's offset, then the end. */
  blocks = [];
  count = 0;
  #filters = [];

  /** Adds the folded texts of the next entries. */
  add(texts) {
    let [held, starts] = [[], [0]];
    for (const [index, text] of texts.entries()) {
      held.push(text);
      starts.push(starts.at(-1) + text.length + 1);
      if (starts.at(-1) < BLOCK_CHARACTERS && index < texts.length - 1) continue;
      this.#addBlock({ folded: held.join("\n"), starts, firstEntry: this.count });
      this.count += held.length;
      [held, starts] = [[], [0]];
    }
  }

  /**
   * Calls `visit(entry, count)` for each entry from `from` up to `to` whose text holds `needle`,
   * until it has met `most`. Returns the first entry that it has not read.
   */
  scan(needle, visit, { from = 0, to = Infinity, most = Infinity }) {
    let met = 0;
    for (const { folded, starts, firstEntry } of this.#likelyBlocks(needle, from, to)) {
      if (met >= most) return firstEntry;
      let index = Math.max(0, from - firstEntry);
      let at = locate(folded, needle, starts[index] ?? Infinity, true);
      while (at >= 0) {
        while (starts[index + 1] <= at) index++;
        if (firstEntry + index >= to) break;
        const end = starts[index + 1];
        let count = 0;
        while (at >= 0 && at < end) {
          at = locate(folded, needle, ++count < MOST_COUNTED ? at + 1 : end, true);
        }
        visit(firstEntry + index, count);
        met++;
      }
    }
    return to;
  }

  #addBlock(block) {
    const place = (this.blocks.push(block) - 1) % BLOCKS_PER_FILTER;
    if (!place) this.#filters.push(new Int32Array(2 ** FILTER_BITS));
    const filter = this.#filters.at(-1);
    eachSlot(block.folded, (slot) => (filter[slot] |= 1 << place));
  }

  *#likelyBlocks(needle, from, to) {
    const slots = [];
    eachSlot(needle, (slot) => slots.push(slot));
    const [first, last] = [this.#blockOf(from), this.#blockOf(to - 1)];
    let likely = 0;
    for (let block = first; block <= last && block < this.blocks.length; block++) {
      const place = block % BLOCKS_PER_FILTER;
      if (!place || block === first) {
        const filter = this.#filters[(block - place) / BLOCKS_PER_FILTER];
        likely = slots.reduce((all, slot) => all & filter[slot], -1);
      }
      if (likely & (1 << place)) yield this.blocks[block];
    }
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
