// The table screen's questions to Python. rulecalc/table/border.py declares them.
import { pageScript } from "../core/site.js";
import { python } from "../runtime/python.js";
import { figuresOf } from "../stored/records.js";
import { savedRulings } from "../stored/saved.js";

/** Python's answer that inputs are wrong. `errors` holds a message by input name. */
export class InputErrors extends Error {
  constructor(errors) {
    super(Object.values(errors).join(" "));
    this.errors = errors;
  }
}

/** Python's answer that a character's own figures break its game's rules. */
export class Refusal extends Error {}

const atTable = (game) => ({ game, script: pageScript(), rulings: savedRulings(game) });

/** @param {Omit<import("../border").CharacterRequest, "op" | "game" | "script">} request */
export async function askOfCharacter(game, request) {
  const reply = await python.call({ ...atTable(game), ...request, op: "table" });
  if (reply.errors) throw new InputErrors(reply.errors);
  if (reply.refused) throw new Refusal(reply.refused);
  return reply;
}

/** @param {Omit<import("../border").FightRequest, "op" | "game" | "script">} request */
export async function askOfFight(game, request) {
  const reply = await python.call({ ...atTable(game), ...request, op: "fight" });
  if (reply.errors) throw new InputErrors(reply.errors);
  return reply;
}

/** Resolves to Python's view of a character or a foe, which also checks it. */
export const describe = (game, creature) =>
  askOfCharacter(game, { action: "show", character: figuresOf(creature), foe: !!creature.foe });
