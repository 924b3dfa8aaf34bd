// Brings a checked file into what is saved.
import { t } from "../core/text.js";
import { figuresOf, isSame, LONGEST_NAME, SCRIPTS, shelves } from "../stored/records.js";
import { ownRulings } from "../stored/saved.js";
import { fightOf, isOn, newId, saveFight } from "./creatures.js";
import { describe } from "./requests.js";
import { add, record } from "./steps.js";

/** Pairs each of a file's characters with the saved one that has, or lately had, its name. */
export async function compared(game, file) {
  const unclaimed = new Map(shelves(game).characters.entries());
  const claim = (hasName) => {
    const found = [...unclaimed].find(([, saved]) => hasName(saved));
    unclaimed.delete(found?.[0]);
    return found;
  };
  const named = file.characters.map(({ name }) => claim((saved) => saved.name === name));
  const characters = [];
  for (const [index, one] of file.characters.entries()) {
    const [id, saved] =
      named[index] ??
      claim(({ history }) => history.some((it) => it.before.name === one.name)) ??
      [];
    const read = saved && (await describe(game, saved).catch(() => null))?.character;
    const isTwin = !!read && isSame(figuresOf(read), figuresOf(one.checked));
    characters.push({ ...one, id, isTwin });
  }
  const own = ownRulings(game);
  const isRival = ([name, option]) => name in own && own[name] !== option;
  const keptOtherwise = ({ name, sheet }) =>
    !isSame(shelves(game).foes.read(name)?.sheet ?? sheet, sheet);
  const clashes = [
    ...characters.filter(({ id, isTwin }) => id && !isTwin).map(({ name }) => `「${name}」`),
    ...(file.fight && isOn(fightOf(game)) ? [t("進行中的戰鬥")] : []),
    ...(file.foes.some(keptOtherwise) ? [t("保留的敵人")] : []),
    ...(Object.entries(file.rulings).some(isRival) ? [t("本桌的裁定")] : []),
  ];
  return { ...file, characters, clashes };
}

/**
 * Saves what `compared` gave. Where both have a thing, `replaces` takes the file's. Otherwise what
 * is saved stays, and a character is added beside it. Returns the characters' ids, and counts.
 */
export function merge(game, file, replaces) {
  const { characters, foes, rulings } = shelves(game);
  const names = new Set(characters.entries().map(([, { name }]) => name));
  const counts = { added: 0, updated: 0, skipped: 0 };
  const ids = file.characters.map((one) => {
    // Its figures are kept as they came, so that the file would be exported the same.
    const checked = { ...one.checked, ...figuresOf(one) };
    const isHere = one.id && characters.read(one.id);
    const fate = !isHere ? "added" : one.isTwin ? "skipped" : replaces ? "updated" : "added";
    counts[fate]++;
    if (fate === "added") return add(game, claimName(one.name, names), checked);
    if (fate === "updated") record(game, updateEntry(one.name), { changed: { [one.id]: checked } });
    return one.id;
  });
  for (const { name, sheet } of file.foes) {
    if (replaces || !foes.read(name)) foes.write(name, { name, sheet, state: {} });
  }
  for (const [name, option] of Object.entries(file.rulings)) {
    if (replaces || !rulings.read(name)) rulings.write(name, { option });
  }
  const hasFight = !!file.fight && (replaces || !isOn(fightOf(game)));
  if (hasFight) saveFight(game, withParty(game, file.fight, ids));
  return { ids, hasFight, ...counts };
}

function updateEntry(who) {
  const worded = { headline: t("以匯入的檔案更新"), steps: [], warnings: [] };
  const report = Object.fromEntries(SCRIPTS.map((script) => [script, worded]));
  return { step: newId(), who, report };
}

/** Returns a file's fight with this browser's ids for its party. Other characters sit it out. */
function withParty(game, { party, turns, foes, log }, ids) {
  const here = (id) => ids[party.indexOf(id)] ?? id;
  const others = shelves(game)
    .characters.ids()
    .filter((id) => !ids.includes(id));
  return {
    turns: {
      round: turns.round,
      order: turns.order.map((place) => ({ ...place, id: here(place.id) })),
      turn: here(turns.turn),
      acted: turns.acted.map(here),
      waiting: turns.waiting.map(here),
      absent: [...turns.absent.map(here), ...others],
    },
    foes,
    log: log.map(({ step, who, report }) => ({ step, who, report })),
  };
}

/** Returns a name that is not among `taken`, and adds it to them. */
function claimName(name, taken) {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) {
    const suffix = ` (${copy})`;
    free = name.slice(0, LONGEST_NAME - suffix.length) + suffix;
  }
  taken.add(free);
  return free;
}
