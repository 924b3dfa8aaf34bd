// Turns pinyin back into the book's own words. Each syllable becomes a class of characters in a
// regular expression, so every reading of a polyphone works, and nothing needs an index.

const LONGEST_SYLLABLE = 6;
const MOST_CUTS = 6;
const MOST_SPELLINGS = 6;
const INITIALS = /[zcs]h|[a-z]/g;

export class Pinyin {
  #characters;
  #byPrefix = new Map();

  constructor(syllables) {
    this.#characters = new Map(Object.entries(syllables));
    for (const [syllable, characters] of this.#characters) {
      for (let length = 1; length <= syllable.length; length++) {
        const prefix = syllable.slice(0, length);
        this.#byPrefix.set(prefix, (this.#byPrefix.get(prefix) ?? "") + characters);
      }
    }
  }

  /** Returns a pattern for the letters as whole syllables, or null where they are not pinyin. */
  spelledOut(letters, mayBeUnfinished) {
    const cuts = this.#cuts(letters, mayBeUnfinished).slice(0, MOST_CUTS);
    return cuts.length ? cuts.map((cut) => cut.join("")).join("|") : null;
  }

  /** Returns a pattern for the letters as initials, where zh may be one initial or two. */
  abbreviated(letters) {
    const cuts = new Set(
      [letters.match(INITIALS), [...letters]].map((initials) =>
        initials.map((initial) => `[${this.#byPrefix.get(initial) ?? ""}]`).join(""),
      ),
    );
    return [...cuts].join("|");
  }

  /** Returns a pattern for whatever sounds like the characters, which an IME may have mistaken. */
  soundingLike(characters) {
    const groups = [...this.#characters.values()];
    const alike = (character) => groups.filter((group) => group.includes(character)).join("");
    return characters.map((character) => `[${character}${alike(character)}]`).join("");
  }

  #cuts(letters, mayBeUnfinished) {
    // From the end, keeping a few cuts of each tail, as there can be exponentially many.
    const tails = { [letters.length]: [[]] };
    for (let start = letters.length - 1; start >= 0; start--) {
      const cuts = [];
      for (let end = Math.min(letters.length, start + LONGEST_SYLLABLE); end > start; end--) {
        const syllable = letters.slice(start, end);
        const isOpen = mayBeUnfinished && start > 0 && end === letters.length;
        const characters = (isOpen ? this.#byPrefix : this.#characters).get(syllable);
        // A name may hold the letters themselves, as 掉san does.
        if (characters)
          cuts.push(...tails[end].map((tail) => [`(?:[${characters}]|${syllable})`, ...tail]));
      }
      tails[start] = cuts.slice(0, MOST_CUTS);
    }
    return tails[0];
  }
}

/** Returns the likeliest texts that match: whole lines, then starts of lines, then the commonest. */
export function spellings(pattern, texts) {
  const found = new Map();
  const expression = new RegExp(pattern, "g");
  for (const text of texts) {
    for (const { 0: spelling, index } of text.matchAll(expression)) {
      if (/^[a-z]+$/.test(spelling)) continue;
      const starts = text[index - 1] === "\n";
      const fit = starts ? (text[index + spelling.length] === "\n" ? 2 : 1) : 0;
      const known = found.get(spelling) ?? { spelling, fit, count: 0 };
      found.set(spelling, { spelling, fit: Math.max(fit, known.fit), count: known.count + 1 });
    }
  }
  return [...found.values()]
    .sort((one, other) => other.fit - one.fit || other.count - one.count)
    .slice(0, MOST_SPELLINGS);
}
