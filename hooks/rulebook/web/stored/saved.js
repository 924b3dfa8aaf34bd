// What calculators start from. It needs no Python, so a rule page can prefill at once.
import { onPage } from "../core/page.js";
import { shelves } from "./records.js";

export { onSavedChange } from "./storage.js";

/** A table screen keeps to its character, so that another tab's choice cannot redirect a tap. */
let keptId = null;
onPage(() => (keptId = null));

export function keepTo(id) {
  keptId = id;
}

export function choose(game, id) {
  keepTo(id);
  shelves(game).choices.write("character", { id });
}

/** Returns `[id, record]` of the character in use, or `[]` if the game has none. */
export function chosenCharacter(game) {
  const { characters, choices } = shelves(game);
  const wanted = [keptId, choices.read("character")?.id].map((id) => [id, characters.read(id)]);
  return wanted.find(([, record]) => record) ?? characters.entries()[0] ?? [];
}

export function savedRulings(game) {
  const saved = shelves(game).rulings.entries();
  return Object.fromEntries(saved.map(([name, { option }]) => [name, option]));
}

/** Returns the table's rulings, and the chosen character's figures as text. It never throws. */
export function savedInputs(game) {
  const [, character] = chosenCharacter(game);
  return {
    rulings: savedRulings(game),
    sheet: character?.prefill ?? {},
    characterName: character?.name ?? "",
  };
}
