// Reads a shard in one script, from what search/respelling.py wrote.
import { makeFold } from "./units.js";

/** Returns a function from a shard to its texts in `script`. */
export function makeReader(script, foldPairs) {
  const foldScript = makeFold(foldPairs, []);

  function respell(known, changes) {
    if (!Array.isArray(changes)) return changes;
    const guess = foldScript(known);
    let text = "";
    for (let at = 0; at < changes.length; at += 2) {
      text += guess.slice(text.length, changes[at]) + changes[at + 1];
    }
    return text + guess.slice(text.length);
  }

  return ({ texts, respelt }) => {
    const respelling = respelt[script]?.map((changes, index) => respell(texts[index], changes));
    return (respelling ?? texts).filter((text) => text !== null);
  };
}
