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
const hasReport = ({ report }) => SCRIPTS.every((script) => isReport(report[script]));
const isHistoryEntry = (entry) => isSnapshot(entry.before) && hasReport(entry);
const isListOf = (list, isItem) => Array.isArray(list) && list.every(isItem);
const isPlace = ({ id, initiative, ties }) =>
  isText(id) && Number.isInteger(initiative) && isListOf(ties, Number.isInteger);
const isTurns = ({ round, order, turn, acted, waiting, absent }) =>
  Number.isInteger(round) &&
  round >= 0 &&
  isListOf(order, isPlace) &&
  isText(turn) &&
  [acted, waiting, absent].every((ids) => isListOf(ids, isText));
const isUndoing = ({ turns, foes, characters }) =>
  (!turns || isTurns(turns)) &&
  isMapOf(foes, (foe) => foe === null || isCharacter(foe)) &&
  isListOf(characters, isText);
const isLogEntry = (entry) =>
  [entry.step, entry.who].every(isText) &&
  hasReport(entry) &&
  (!entry.before || isUndoing(entry.before));

/** Whether a value is a fight. It may throw on one that is not. */
export const isFight = ({ turns, foes, log }) =>
  isTurns(turns) && isMapOf(foes, isCharacter) && isListOf(log, isLogEntry);

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const figuresOf = ({ sheet, state }) => ({ sheet, state });

/** Whether a value has what an exported character has. */
export const isCharacter = (value) =>
  !isFlat(value) &&
  isText(value.name) &&
  value.name.trim() !== "" &&
  value.name.length <= LONGEST_NAME &&
  hasFigures(value);

/** Returns the shelves of a game. */
export const shelves = (game) => ({
  characters: new Shelf(
    game,
    "character",
    (record) => isCharacter(record) && isSnapshot(record) && record.history.every(isHistoryEntry),
  ),
  choices: new Shelf(game, "choice", ({ id }) => isText(id)),
  rulings: new Shelf(game, "ruling", ({ option }) => isText(option)),
  fights: new Shelf(game, "fight", isFight),
  foes: new Shelf(game, "foe", isCharacter),
  drafts: new Shelf(game, "draft", ({ id, changed }) => isText(id) && isMapOf(changed, isText)),
});
