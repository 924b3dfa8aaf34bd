// What things are called: titles, headings, terms and aliases, in a MiniSearch index.
import MiniSearch from "minisearch";
import { isLatin, isNumber, keyOf, sizeOf, stem } from "./units.js";

const SHORTEST_MISSPELT = 5;

/** Latin words, and each pair of characters, so that the middle of a word is found. */
function tokensOf(units, withSingles) {
  return units.flatMap((unit, at) => {
    if (isLatin(unit)) return [unit, stem(unit)];
    const next = units[at + 1];
    const pair = next && !isLatin(next) ? [unit + next] : [];
    return withSingles ? [unit, ...pair] : pair;
  });
}

export class Names {
  #byKey = new Map();
  #all = [];
  #index = new MiniSearch({
    fields: ["tokens"],
    processTerm: (term) => term,
    tokenize: (text) => text.split(" "),
  });
  /** Every name on a line of its own, for pinyin to be matched against. */
  listing = "\n";

  /** Records that `use.entry` goes by this name. */
  add(units, use) {
    if (!units.length) return;
    const key = keyOf(units);
    if (!this.#byKey.has(key)) {
      const name = { key, size: sizeOf(units), uses: [] };
      this.#byKey.set(key, name);
      this.#index.add({ id: this.#all.push(name) - 1, tokens: tokensOf(units, true).join(" ") });
      this.listing += `${units.join("")}\n`;
    }
    this.#byKey.get(key).uses.push(use);
  }

  exactly(units) {
    return this.#byKey.get(keyOf(units));
  }

  /** Returns the weight of a name's weightiest use, or 0 where the units are no name. */
  weightOf(units) {
    return (this.exactly(units)?.uses ?? []).reduce(
      (most, { weight }) => Math.max(most, weight),
      0,
    );
  }

  /**
   * Returns `{name, share, isNear}` for each name that holds the units. `share` is how much of it
   * they make up, and `isNear` that it has an English word that only starts or looks like theirs.
   */
  holding(units) {
    const size = sizeOf(units);
    if (units.length === 1 && isLatin(units[0])) return this.#holdingWord(units[0]);
    // The last word may be half typed.
    const key = keyOf(units);
    const typed = key.trimEnd();
    const tokens = tokensOf(units.map(stem), units.length === 1 || units.some(isLatin));
    return this.#search(tokens, { prefix: isLatin })
      .filter(({ name }) => name.key.includes(typed))
      .map(({ name }) => ({ name, share: size / name.size, isNear: !name.key.includes(key) }));
  }

  #holdingWord(word) {
    const options = { combineWith: "OR", prefix: !isNumber(word) };
    let found = this.#search([word, stem(word)], options);
    if (!found.length && word.length >= SHORTEST_MISSPELT) {
      found = this.#search([word], { fuzzy: 0.2 });
    }
    return found.map(({ name, terms }) => {
      const isNear = !terms.includes(stem(word));
      const typed = isNear ? Math.min(0.9, word.length / terms[0].length) : 1;
      return { name, share: (2 * typed) / name.size, isNear };
    });
  }

  #search(tokens, options) {
    return this.#index
      .search(tokens.join(" "), { combineWith: "AND", ...options })
      .map(({ id, terms }) => ({ name: this.#all[id], terms }));
  }
}
