// Changes to the table, and their undoing. Python works each one out; this stores what it returns.
import { pageScript } from "../core/site.js";
import { t } from "../core/text.js";
import { basisOf } from "../stored/prefill.js";
import { figuresOf, isSame, SCRIPTS, shelves } from "../stored/records.js";
import { savedRulings } from "../stored/saved.js";
import { exclusively } from "../stored/storage.js";
import { creatureOf, fightOf, fightRequest, newId, saveFight } from "./creatures.js";
import { askToKeep } from "./keeping.js";
import { askOfCharacter, askOfFight } from "./requests.js";

const HISTORY_STEPS = 30;
const LOG_STEPS = 200;

/** Returns what a record holds of a character that Python has just worked out. */
const fresh = (game, character) => ({ ...character, basis: basisOf(savedRulings(game)) });

/** Saves a character that Python has checked, and returns its id. */
export function add(game, name, checked, id = newId()) {
  shelves(game).characters.write(id, { name, ...fresh(game, checked), history: [] });
  askToKeep(game);
  return id;
}

export const remove = (game, id) => exclusively(() => shelves(game).characters.write(id, null));

/**
 * Asks for a step and saves it. If another tab changes what it rests on while Python works, it is
 * worked out again on top of that change.
 */
async function take(read, ask, save) {
  const seed = newId();
  for (;;) {
    const basis = read();
    // Both scripts share the log, so it is worded in both. The reader's own comes first.
    const report = {};
    let reply;
    for (const script of new Set([pageScript(), ...SCRIPTS])) {
      reply = await ask(basis, { seed, script });
      report[script] = reply.report;
    }
    const isSaved = await exclusively(() => {
      if (!isSame(read(), basis)) return false;
      save(reply, { step: seed, report }, basis);
      return true;
    });
    if (isSaved) return { ...reply, report };
  }
}

/** Applies an `edit`, `adjust` or `event` request to a character or a foe, and any new name. */
export function change(game, id, request, name) {
  const read = () => {
    const one = creatureOf(game, id);
    if (!one) throw new Error(t("這名角色已經在別的分頁刪除了。"));
    return { name: one.name, foe: !!one.foe, character: figuresOf(one) };
  };
  const ask = ({ foe, character }, more) =>
    askOfCharacter(game, { ...request, foe, character, name, was: read().name, ...more });
  return take(read, ask, ({ character, report }, entry, old) => {
    if (request.action !== "event" && !report.steps.length) return;
    const names = { [id]: name ?? old.name };
    record(game, { ...entry, who: names[id] }, { changed: { [id]: character }, names });
  });
}

/** Applies a request about the fight, and resolves to Python's reply. */
export const fightStep = (game, request) =>
  take(
    () => fightRequest(game, request.actor),
    (table, more) => askOfFight(game, { ...request, ...table, ...more }),
    (reply, entry) => {
      record(game, { ...entry, who: "" }, reply);
      if (reply.kept) shelves(game).foes.write(reply.kept.name, reply.kept);
    },
  );

/** Writes a step's changes, and what undoes them: a character's in its history, the rest in the log. */
export function record(game, { who, ...entry }, { changed, names = {}, turns = null }) {
  const { characters } = shelves(game);
  const fight = fightOf(game);
  const foes = { ...fight.foes };
  const before = { foes: {}, characters: [] };
  for (const [id, now] of Object.entries(changed)) {
    const old = characters.read(id);
    if (old) {
      const past = { ...entry, before: { name: old.name, ...figuresOf(old), prefill: {} } };
      const history = [past, ...old.history].slice(0, HISTORY_STEPS);
      characters.write(id, { name: names[id] ?? old.name, ...fresh(game, now), history });
      before.characters.push(id);
      askToKeep(game);
    } else {
      before.foes[id] = foes[id] ?? null;
      foes[id] = now && { name: names[id] ?? foes[id].name, ...figuresOf(now) };
    }
  }
  if (turns && !isSame(turns, fight.turns)) before.turns = fight.turns;
  const log = [{ ...entry, who, before }, ...fight.log].slice(0, LOG_STEPS);
  saveFight(game, { turns: turns ?? fight.turns, foes: present(foes), log });
}

const present = (foes) => Object.fromEntries(Object.entries(foes).filter(([, foe]) => foe));
const touchedBy = ({ before }) =>
  before ? [...before.characters, ...Object.keys(before.foes), ...(before.turns ? [""] : [])] : [];

const isLatestOf = (game, step) => (id) => {
  const character = shelves(game).characters.read(id);
  return !character || (character.history.length > 0 && character.history[0].step === step);
};

/** Returns the log's steps that can be undone: those whose changes no later step has built on. */
export function undoableSteps(game) {
  const built = new Set();
  const steps = new Set();
  for (const entry of fightOf(game).log) {
    const touched = touchedBy(entry);
    const isFree = entry.before && !touched.some((id) => built.has(id));
    if (isFree && entry.before.characters.every(isLatestOf(game, entry.step)))
      steps.add(entry.step);
    for (const id of touched) built.add(id);
  }
  return steps;
}

/**
 * Takes back a whole step, and resolves to whether it could. `id` names the character whose
 * history shows it, for a step that is older than the log.
 */
export const undo = (game, step, id) =>
  exclusively(() => {
    const { characters } = shelves(game);
    const fight = fightOf(game);
    const entry = fight.log.find((one) => one.step === step && one.before);
    if (entry ? !undoableSteps(game).has(step) : !id || !isLatestOf(game, step)(id)) return false;
    for (const one of entry?.before.characters ?? [id]) {
      const old = characters.read(one);
      if (!old) continue;
      const [{ before }, ...history] = old.history;
      // With no basis, the prefill is worked out again.
      const name = before.name ?? old.name;
      characters.write(one, { name, ...figuresOf(before), prefill: old.prefill, history });
    }
    if (entry) {
      saveFight(game, {
        turns: entry.before.turns ?? fight.turns,
        foes: present({ ...fight.foes, ...entry.before.foes }),
        log: fight.log.filter((one) => one !== entry),
      });
    }
    return true;
  });
