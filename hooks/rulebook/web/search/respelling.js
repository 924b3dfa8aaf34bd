// Reads a shard in one script, from what search/respelling.py wrote.

/** Returns a function from a shard to its texts in `script`. */
export function makeReader(script, [from, to]) {
  const folded = [...to];
  const table = new Map([...from].map((character, index) => [character, folded[index]]));

  function respell(known, changes) {
    if (!Array.isArray(changes)) return changes;
    // By code point, as Python counts.
    const characters = Array.from(known, (character) => table.get(character) ?? character);
    for (let at = 0; at < changes.length; at += 2) characters[changes[at]] = changes[at + 1];
    return characters.join("");
  }

  return ({ texts, respelt }) =>
    (respelt[script]?.map((changes, index) => respell(texts[index], changes)) ?? texts).filter(
      (text) => text !== null,
    );
}
