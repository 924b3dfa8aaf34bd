// The things that a query may mean: itself, and the Chinese that its pinyin spells.
import { spellings } from "./pinyin.js";
import { isLatin, unitsOf } from "./units.js";

const MOST_UNITS = 40;
const MOST_LETTERS = 40;
// A guess must not outrank what was really typed. By `fit`: inside a name, its start, all of it.
const SPELLED_WEIGHTS = [0.8, 0.85, 0.9];
const ABBREVIATED_WEIGHTS = [0.5, 0.65, 0.85];
const MISTYPED_WEIGHT = 0.6;

/** Returns `{phrases, weight, isGuess}` for each reading. A phrase is units typed with no break. */
export function readingsOf(query, library) {
  const folded = library.fold(query);
  const typed = { phrases: phrasesOf(folded), weight: 1 };
  const units = typed.phrases.flat();
  if (!units.length) return [];
  return [typed, ...fromPinyin(folded, library), ...fromSound(units, library)];
}

function phrasesOf(folded) {
  // A space between Latin words is spelling, not a break.
  const pieces = folded.split(/(?<![a-z])[^\p{L}\d]+|[^\p{L}\d]+(?![a-z])/u);
  let room = MOST_UNITS;
  return pieces
    .map((piece) => {
      const units = unitsOf(piece).slice(0, room);
      room -= units.length;
      return units;
    })
    .filter((units) => units.length);
}

function fromPinyin(folded, library) {
  const run = /[a-z]+(?:[ '’-]+[a-z]+)*/.exec(folded);
  if (!run || run[0].length > MOST_LETTERS) return [];
  const [before, after] = [folded.slice(0, run.index), folded.slice(run.index + run[0].length)];
  const letters = run[0].replace(/[^a-z]/g, "");
  if (letters.length < 2) return [];
  return spell(letters, library).map(({ spelling, weight }) => ({
    phrases: phrasesOf(before + spelling + after),
    weight,
  }));
}

function spell(letters, library) {
  const { pinyin, names, blocks } = library;
  const weighed = (pattern, texts, weights) =>
    (pattern ? spellings(pattern, texts) : []).map(({ spelling, fit }) => ({
      spelling,
      weight: weights[fit],
    }));
  const inNames = (pattern, weights) => weighed(pattern, [names.listing], weights);
  const attempts = [
    () => inNames(pinyin.spelledOut(letters, false), SPELLED_WEIGHTS),
    () => inNames(pinyin.spelledOut(letters, true), SPELLED_WEIGHTS),
    () =>
      weighed(
        pinyin.spelledOut(letters, false),
        blocks.map(({ folded }) => folded),
        SPELLED_WEIGHTS,
      ),
    () => wordByWord(letters, library),
  ];
  let found = [];
  for (const attempt of attempts) if (!found.length) found = attempt();
  return [...found, ...inNames(pinyin.abbreviated(letters), ABBREVIATED_WEIGHTS)];
}

/** Spells several words, such as yalizenmejiang, taking the longest known word each time. */
function wordByWord(letters, { pinyin, names, vocabulary }) {
  if (!pinyin.spelledOut(letters, false)) return [];
  const words = [];
  let rest = letters;
  while (rest) {
    let length = rest.length;
    let found;
    for (; length > 0 && !found; length--) {
      const tail = rest.slice(length);
      const pattern = pinyin.spelledOut(rest.slice(0, length), false);
      if (!pattern || (tail && !pinyin.spelledOut(tail, false))) continue;
      found = spellings(pattern, [names.listing, vocabulary.listing]).find(
        ({ fit }) => fit === 2 || length < 7,
      );
    }
    if (!found) return [];
    words.push(found.spelling);
    rest = rest.slice(length + 1);
  }
  return [{ spelling: words.join(" "), weight: SPELLED_WEIGHTS[0] }];
}

function fromSound(units, { pinyin, names }) {
  if (units.length < 2 || units.some(isLatin) || names.holding(units).length) return [];
  return spellings(pinyin.soundingLike(units), [names.listing])
    .filter(({ fit }) => fit === 2)
    .map(({ spelling }) => ({ phrases: [[...spelling]], weight: MISTYPED_WEIGHT, isGuess: true }));
}
