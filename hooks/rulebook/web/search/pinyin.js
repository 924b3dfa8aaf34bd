// Finds the Chinese that some letters spell, by reading text aloud against them. Every reading of
// a polyphone is tried, and no pinyin needs an index.

const ANY = -1;
const ENOUGH_MATCHES = 50;

export class Pinyin {
  #characters;
  #lastStart;
  #known;
  #syllables = new Map();
  /** For each character, a bit for each letter that it can start with. It skips most text fast. */
  #initials = new Uint32Array(0x10000);

  constructor(syllables) {
    this.#characters = syllables;
    this.#known = new Set(Object.keys(syllables));
    for (const letter of "abcdefghijklmnopqrstuvwxyz") {
      this.#initials[letter.charCodeAt(0)] = bitOf(letter);
    }
    for (const [syllable, characters] of Object.entries(syllables)) {
      for (const character of characters) {
        this.#syllables.set(character, [...this.#readingsOf(character), syllable]);
        this.#initials[character.charCodeAt(0)] |= bitOf(syllable);
      }
    }
  }

  /**
   * Returns `{spelling, used, style, fit, count}` for each text that the letters, or the first
   * `used` of them, spell. `style` is "full", "unfinished" (the last syllable) or "initials".
   * `fit` is 2 where it is a whole line, 1 where it starts one, and otherwise 0.
   */
  find(letters, text, { allowShort = false, allowRest = false } = {}) {
    const found = new Map();
    let start;
    const record = (end, used, style) => {
      const spelling = text.slice(start, end);
      if (spelling === letters.slice(0, used)) return;
      const fit = text[start - 1] === "\n" ? 1 + Number(text[end] === "\n") : 0;
      const known = found.get(spelling) ?? { spelling, used, style, fit, count: 0 };
      found.set(spelling, { ...known, fit: Math.max(fit, known.fit), count: known.count + 1 });
    };
    const walk = (at, used, style) => {
      if (used === letters.length) return record(at, used, style);
      if (used && allowRest) record(at, used, style);
      // A name may hold the letters themselves, as 掉san does.
      if (text[at] === letters[used]) walk(at + 1, used + 1, style);
      const rest = letters.slice(used);
      for (const [length, how] of steps(this.#readingsOf(text[at]), rest, allowShort)) {
        walk(at + 1, used + length, style === "full" ? how : style);
      }
    };
    const followers = this.#followersOf(letters, allowShort, allowRest);
    for (start = 0; start < text.length; start++) {
      const wanted = followers[text.charCodeAt(start)];
      if (wanted === ANY || (wanted && wanted & this.#initials[text.charCodeAt(start + 1)])) {
        walk(start, 0, "full");
      }
    }
    return [...found.values()];
  }

  /** The same for blocks of running text, until enough of them have matched to choose from. */
  findInText(letters, blocks) {
    const found = [];
    for (const { folded } of blocks) {
      if (found.push(...this.find(letters, folded)) > ENOUGH_MATCHES) break;
    }
    return found;
  }

  /** Returns, for each character that can start the letters, what the next one must start with. */
  #followersOf(letters, allowShort, allowRest) {
    const key = [letters, allowShort, allowRest].join();
    if (this.#lastStart?.key === key) return this.#lastStart.followers;
    const followers = new Int32Array(0x10000);
    // As in EMP炸彈.
    followers[letters.charCodeAt(0)] = bitOf(letters.slice(1));
    for (const [syllable, characters] of Object.entries(this.#characters)) {
      for (const length of steps([syllable], letters, allowShort).keys()) {
        const next = allowRest || length === letters.length ? ANY : bitOf(letters.slice(length));
        for (const character of characters) followers[character.charCodeAt(0)] |= next;
      }
    }
    this.#lastStart = { key, followers };
    return followers;
  }

  /** Says whether the letters are whole syllables. */
  isSpelledOut(letters) {
    const isBreak = [true];
    for (let end = 1; end <= letters.length; end++) {
      isBreak[end] = isBreak.some((is, start) => is && this.#known.has(letters.slice(start, end)));
    }
    return isBreak.at(-1);
  }

  /** Returns some pinyin for the characters, or "" where one has none. */
  of(characters) {
    const syllables = characters.map((character) => this.#readingsOf(character)[0]);
    return syllables.includes(undefined) ? "" : syllables.join("");
  }

  #readingsOf(character) {
    return this.#syllables.get(character) ?? [];
  }
}

const bitOf = (letters) => 1 << (letters.charCodeAt(0) - "a".charCodeAt(0));

/** Returns how many of the letters one character can take, each with the style that it implies. */
function steps(syllables, letters, allowShort) {
  const found = new Map();
  for (const syllable of syllables) {
    if (letters.startsWith(syllable)) found.set(syllable.length, "full");
    if (!allowShort) continue;
    const initials = [syllable[0], /^[zcs]h/.exec(syllable)?.[0]];
    for (const short of [letters, ...initials]) {
      if (
        short &&
        syllable.startsWith(short) &&
        letters.startsWith(short) &&
        !found.has(short.length)
      ) {
        found.set(short.length, short === letters ? "unfinished" : "initials");
      }
    }
  }
  return found;
}
