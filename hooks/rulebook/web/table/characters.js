// Changes to saved characters. Python works each one out; this only stores what it returns.
import { pageScript } from "../core/site.js";
import { t } from "../core/text.js";
import { python } from "../runtime/python.js";
import { SCRIPTS, shelves } from "../stored/records.js";
import { savedRulings } from "../stored/saved.js";
import { exclusively } from "../stored/storage.js";

const UNDO_STEPS = 30;

/** Python's answer that inputs are wrong. `errors` holds a message by input name. */
export class InputErrors extends Error {
  constructor(errors) {
    super(Object.values(errors).join(" "));
    this.errors = errors;
  }
}

/** Python's answer that a character's own figures break its game's rules. */
export class Refusal extends Error {}

const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];
const snapshot = ({ sheet, state, prefill }) => ({ sheet, state, prefill });
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

async function ask(game, request, script = pageScript()) {
  const reply = await python.call({ op: "table", game, script, ...request });
  if (reply.errors) throw new InputErrors(reply.errors);
  if (reply.refused) throw new Refusal(reply.refused);
  return reply;
}

/** Resolves to Python's view of a character, which also checks it. */
export const describe = (game, { sheet, state }) =>
  ask(game, { action: "show", character: { sheet, state } });

let lastAdded = 0;

/** Saves a character that Python has checked, and returns its id. Ids sort by age. */
export function add(game, name, checked) {
  lastAdded = Math.max(Date.now(), lastAdded + 1);
  const id = `${lastAdded.toString(36)}-${randomNumber().toString(36)}`;
  shelves(game).characters.write(id, { name, ...snapshot(checked), history: [] });
  return id;
}

export async function create(game, name, inputs) {
  return add(game, name, (await ask(game, { action: "create", inputs })).character);
}

/** Replaces a record only if it is still `expected`, and resolves to whether it did. */
function swap(game, id, expected, next) {
  const { characters } = shelves(game);
  return exclusively(() => {
    if (!isSame(characters.read(id), expected)) return false;
    characters.write(id, next);
    return true;
  });
}

/**
 * Applies an `edit`, `adjust` or `event` request, and any new name. If another tab changes the
 * character while Python works, the request is worked out again on top of that change.
 */
export async function change(game, id, request, name) {
  const seed = randomNumber();
  for (;;) {
    const old = shelves(game).characters.read(id);
    if (!old) throw new Error(t("這名角色已經在別的分頁刪除了。"));
    const character = { sheet: old.sheet, state: old.state };
    const whole = { ...request, character, seed, rulings: savedRulings(game) };
    // Both scripts share the history, so it is worded in both. The reader's own comes first.
    const scripts = new Set([pageScript(), ...SCRIPTS]);
    const report = {};
    let after;
    for (const script of scripts) {
      ({ report: report[script], character: after } = await ask(game, whole, script));
    }
    const isNews = request.action === "event" || !isSame(after, snapshot(old));
    const history = isNews ? [{ report, before: snapshot(old) }, ...old.history] : old.history;
    const next = { name: name ?? old.name, ...after, history: history.slice(0, UNDO_STEPS) };
    if (await swap(game, id, old, next)) return;
  }
}

/** Takes back the latest change in `shown`, unless the character has changed again since. */
export function undo(game, id, shown) {
  const [latest, ...history] = shown.history;
  return swap(game, id, shown, { name: shown.name, ...latest.before, history });
}

export const remove = (game, id) => exclusively(() => shelves(game).characters.write(id, null));
