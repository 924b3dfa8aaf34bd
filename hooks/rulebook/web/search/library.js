// All that can be found, filled shard by shard from what search/files.py wrote.
import { Names } from "./names.js";
import { Pinyin } from "./pinyin.js";
import { makeReader } from "./respelling.js";
import { Texts } from "./texts.js";
import { Vocabulary } from "./vocabulary.js";
import { makeFold, unitsOf } from "./units.js";

// How surely a name says what its page is about.
const NAME_WEIGHTS = {
  page: 1,
  term: 0.85,
  entry: 0.85,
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
// So is 噁心，反胃, and 衝鋒（整輪動作） is called 衝鋒.
const PARTS = /^[^，、,/／→]{2,5}(?:\s?[，、,/／→]\s?[^，、,/／→]{2,5}){1,3}$/;
const ASIDE = /^(.{2,}?)\s?[(（【[：].+$/;

export class Library {
  /** `{book, id, standing, start, end}`. Its entries run from `start`, which is its own, to `end`. */
  pages = [];
  /** `{kind, page, anchor, label, aliases, text}`: `page` is an index into `pages`. */
  entries = [];
  names = new Names();
  texts = new Texts();
  /** Whether some book is so long that its core rules must be told from the rest. */
  isLarge = false;
  #read;

  constructor({ books, language }, script = Object.keys(books)[0]) {
    this.books = new Map(Object.entries(books[script]));
    this.#read = makeReader(script, language.fold);
    this.fold = makeFold(language.fold);
    this.pinyin = new Pinyin(language.syllables);
    this.vocabulary = new Vocabulary(language);
  }

  add(shard) {
    const texts = this.#read(shard);
    if (shard.kind === "names") this.#addPages(texts.map((record) => JSON.parse(record)));
    else this.#addTexts(texts);
  }

  unitsOf(text) {
    return unitsOf(this.fold(text));
  }

  #addPages(pages) {
    for (const [book, id, standing, rows] of pages) {
      const start = this.entries.length;
      this.isLarge ||= standing < 1;
      const page = this.pages.push({ book, id, standing, start, end: start + rows.length }) - 1;
      for (const [kind, anchor, label, names = [], aliases = []] of rows) {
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
    const halves = BILINGUAL.exec(label)?.slice(1) ?? [];
    for (const name of [label, ...halves, ...names]) add(name, 1, false);
    for (const name of shorterNames(halves[0]?.trim() ?? label)) add(name, SHORT_NAME_SHARE, false);
    for (const name of aliases)
      add(name, label.includes(name) ? SHORT_NAME_SHARE : ALIAS_SHARE, true);
  }

  #addTexts(texts) {
    texts.forEach((text, index) => (this.entries[this.texts.count + index].text = text));
    this.texts.add(texts.map(this.fold));
  }
}

function shorterNames(label) {
  const name = ASIDE.exec(label)?.[1] ?? label;
  const parts = PARTS.test(name) ? name.split(/[，、,/／→]/) : [];
  return name === label ? parts : [name, ...parts];
}
