// All that can be found, filled shard by shard from what search/files.py wrote.
import { Names } from "./names.js";
import { Pinyin } from "./pinyin.js";
import { Vocabulary } from "./vocabulary.js";
import { locate, makeFold, unitsOf } from "./units.js";

// How surely a name says what its page is about.
const NAME_WEIGHTS = {
  page: 1,
  term: 0.85,
  section: 0.7,
  calculator: 0.65,
  ruling: 0.45,
  missing: 0.45,
};
const ALIAS_SHARE = 0.82;
// An alias that is part of the title, as 窒息 is of 窒息與溺水, is nearly the title.
const SHORT_NAME_SHARE = 0.95;
// A heading such as 擒抱（Grappled） or 擒抱Grappled is two names.
const BILINGUAL = /^([^a-z(（]{2,})[(（]?([a-z][ -~’]{2,})）?$/i;
const MOST_COUNTED = 4;

export class Library {
  /** `{book, id, entry}`: `entry` is the index of the page's own entry, which the rest follow. */
  pages = [];
  /** `{kind, page, anchor, label, aliases, text}`: `page` is an index into `pages`. */
  entries = [];
  names = new Names();
  /**
   * The text is scanned, not indexed: an index of every pair of characters in a big book would
   * not fit a phone. Each block is `{folded, starts, firstEntry}`.
   */
  blocks = [];
  #textCount = 0;

  constructor({ books, language }) {
    this.books = new Map(Object.entries(books));
    this.fold = makeFold(language.fold);
    this.pinyin = new Pinyin(language.syllables);
    this.vocabulary = new Vocabulary(language);
  }

  add(shard) {
    if (shard.pages) this.#addPages(shard.pages);
    else this.#addTexts(shard.texts);
  }

  unitsOf(text) {
    return unitsOf(this.fold(text));
  }

  /** Calls `visit(entry, count)` for each entry whose text holds `needle`. */
  scan(needle, visit) {
    for (const { folded, starts, firstEntry } of this.blocks) {
      let index = 0;
      let at = locate(folded, needle);
      while (at >= 0) {
        while (starts[index + 1] <= at) index++;
        const end = starts[index + 1];
        let count = 0;
        while (at >= 0 && at < end) {
          at = locate(folded, needle, ++count < MOST_COUNTED ? at + 1 : end);
        }
        visit(firstEntry + index, count);
      }
    }
  }

  #addPages(pages) {
    for (const [book, id, rows] of pages) {
      const page = this.pages.push({ book, id, entry: this.entries.length }) - 1;
      for (const [kind, anchor, label, names, aliases] of rows) {
        if (kind === "passage") {
          this.entries.push({ ...this.entries.at(-1) });
        } else {
          this.entries.push({
            kind,
            page,
            anchor,
            label,
            aliases: [...names, ...aliases],
            text: "",
          });
          this.#nameLastEntry(names, aliases);
        }
      }
    }
  }

  #nameLastEntry(names, aliases) {
    const entry = this.entries.length - 1;
    const { kind, label } = this.entries[entry];
    const add = (name, share, isAlias) =>
      this.names.add(this.unitsOf(name), { entry, weight: NAME_WEIGHTS[kind] * share, isAlias });
    for (const name of [label, ...(BILINGUAL.exec(label)?.slice(1) ?? []), ...names])
      add(name, 1, false);
    for (const name of aliases)
      add(name, label.includes(name) ? SHORT_NAME_SHARE : ALIAS_SHARE, true);
  }

  #addTexts(texts) {
    const starts = [0];
    for (const [index, text] of texts.entries()) {
      this.entries[this.#textCount + index].text = text;
      starts.push(starts[index] + text.length + 1);
    }
    this.blocks.push({ folded: this.fold(texts.join("\n")), starts, firstEntry: this.#textCount });
    this.#textCount += texts.length;
  }
}
