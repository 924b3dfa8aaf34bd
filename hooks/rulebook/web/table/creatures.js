// Who is at the table: the saved characters, and the fight with its foes.
import { figuresOf, shelves } from "../stored/records.js";

/** As in rulecalc/table/foes.py. Further characters wait outside the fight. */
const MOST_CREATURES = 60;
const NO_FIGHT = {
  turns: { round: 0, order: [], turn: "", acted: [], waiting: [], absent: [] },
  foes: {},
  log: [],
};

let lastTime = 0;

/** Returns an id that sorts by age, and that can seed dice. */
export function newId() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const random = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36));
  return [lastTime.toString(36), ...random].join("-");
}

export const fightOf = (game) => shelves(game).fights.read("current") ?? NO_FIGHT;
export const saveFight = (game, fight) => shelves(game).fights.write("current", fight);
export const isOn = ({ turns, foes }) => turns.round > 0 || Object.keys(foes).length > 0;

/** Returns a character's record, or a foe in the same shape, or null. */
export function creatureOf(game, id) {
  const { foes, log } = fightOf(game);
  if (!Object.hasOwn(foes, id)) return shelves(game).characters.read(id);
  const history = log.filter(({ before }) => before && Object.hasOwn(before.foes, id));
  return { ...foes[id], foe: true, history };
}

/** Returns what a request about the fight brings. `actor` is a member even if it sits out. */
export function fightRequest(game, actor = "") {
  const { turns, foes } = fightOf(game);
  const party = shelves(game)
    .characters.entries()
    .filter(([id]) => !turns.absent.includes(id))
    .slice(0, MOST_CREATURES)
    .map(([id]) => id);
  const ids = [...party, ...Object.keys(foes).sort(), actor];
  const members = ids
    .map((id) => [id, creatureOf(game, id)])
    .filter(([, one]) => one)
    .map(([id, one]) => [id, { name: one.name, foe: !!one.foe, ...figuresOf(one) }]);
  return { members: Object.fromEntries(members), turns };
}
