// The shapes of what is saved. Whether a character's figures obey its game is for Python to say.
import { Shelf } from "./storage.js";

export const SCRIPTS = ["zh-hant", "zh-hans"];
export const LONGEST_NAME = 60;

const isText = (value) => typeof value === "string";
const isFlat = (value) => value === null || typeof value !== "object";
const isMapOf = (map, isValue) =>
  !isFlat(map) && !Array.isArray(map) && Object.values(map).every(isValue);

const hasFigures = ({ sheet, state }) => isMapOf(sheet, isFlat) && isMapOf(state, isFlat);
const isSnapshot = (snapshot) => hasFigures(snapshot) && isMapOf(snapshot.prefill, isText);
const isReport = ({ headline, steps, warnings }) =>
  [headline, ...steps, ...warnings].every(isText) && [steps, warnings].every(Array.isArray);
const isHistoryEntry = ({ before, report }) =>
  isSnapshot(before) && SCRIPTS.every((script) => isReport(report[script]));

/** Whether a value has what an exported character has. */
export const isCharacter = (value) =>
  !isFlat(value) &&
  isText(value.name) &&
  value.name.trim() !== "" &&
  value.name.length <= LONGEST_NAME &&
  hasFigures(value);

/** Returns the three shelves of a game. */
export const shelves = (game) => ({
  characters: new Shelf(
    game,
    "character",
    (record) => isCharacter(record) && isSnapshot(record) && record.history.every(isHistoryEntry),
  ),
  choices: new Shelf(game, "choice", ({ id }) => isText(id)),
  rulings: new Shelf(game, "ruling", ({ option }) => isText(option)),
});
