// A character's prefill is a cache of Python's results, so other rules or rulings make it stale.
import { pageScript, settings } from "../core/site.js";
import { python } from "../runtime/python.js";
import { figuresOf, isSame, shelves } from "./records.js";
import { announce, exclusively } from "./storage.js";

/** What this page has worked out, or null while it waits. Each is saved only once, so two tabs
 * with different rules cannot write over each other for ever. */
const refreshed = new Map();

/** Names the rules and the rulings that a prefill is worked out by. */
export function basisOf(rulings) {
  const rules = Object.values(settings.runtime).map((file) => file.checksum);
  return JSON.stringify([...rules, rulings]);
}

/**
 * Returns a record's prefill, and has a stale one worked out again. Python answers in order, so
 * the new one arrives before the answer to any form that was filled from the old.
 */
export function currentPrefill(game, id, record, rulings) {
  const basis = basisOf(rulings);
  if (record.basis === basis) return record.prefill;
  const key = JSON.stringify([game, id, figuresOf(record), basis]);
  if (!refreshed.has(key)) {
    refreshed.set(key, null);
    refresh(game, id, record, rulings, key).catch(() => refreshed.delete(key));
  }
  return refreshed.get(key) ?? record.prefill;
}

async function refresh(game, id, record, rulings, key) {
  const figures = figuresOf(record);
  const { character } = await python.call({
    op: "table",
    action: "show",
    script: pageScript(),
    game,
    rulings,
    character: figures,
  });
  // A character that its game refuses prefills nothing, and is left as it is.
  refreshed.set(key, character?.prefill ?? {});
  announce();
  if (!character) return;
  await exclusively(() => {
    const { characters } = shelves(game);
    const now = characters.read(id);
    if (!now || !isSame(figuresOf(now), figures)) return;
    characters.write(id, { ...now, prefill: character.prefill, basis: basisOf(rulings) });
  });
}
