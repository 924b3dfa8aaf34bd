// The exported file: making it, and checking one. docs/manual/table-screen.md describes it.
import { t } from "../core/text.js";
import { figuresOf, isCharacter, isFight, shelves } from "../stored/records.js";
import { savedRulings } from "../stored/saved.js";
import { attempt } from "../stored/storage.js";
import { fightOf, isOn } from "./creatures.js";
import { askOfCharacter, describe, InputErrors, Refusal } from "./requests.js";

const FORMAT = "rulebook-characters";
const FILE_VERSION = 1;
const MOST_MEGABYTES = 2;
const MOST_CHARACTERS = 500;

const portable = (record) => ({ name: record.name, ...figuresOf(record) });

/** Returns the whole table. A member with nothing in it is left out. */
export function exported(game) {
  const characters = shelves(game).characters.entries();
  const file = { format: FORMAT, version: FILE_VERSION, game };
  file.characters = characters.map(([, record]) => portable(record));
  const fight = fightOf(game);
  if (isOn(fight)) {
    const log = fight.log.map(({ step, who, report }) => ({ step, who, report }));
    file.fight = { party: characters.map(([id]) => id), turns: fight.turns, foes: fight.foes, log };
  }
  const kept = shelves(game).foes.entries();
  if (kept.length) file.foes = kept.map(([, foe]) => portable(foe));
  const rulings = savedRulings(game);
  if (Object.keys(rulings).length) file.rulings = rulings;
  return file;
}

/**
 * Resolves to a file's content once all of it is checked, each character with Python's reading as
 * `checked`. Rejects with words for the reader.
 */
export async function checkedFile(game, blob) {
  const file = wellFormed(game, await textOf(blob));
  const check = async (one, ask) => {
    try {
      return (await ask()).character;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof InputErrors)) throw error;
      throw new Error(
        t("「{name}」的資料有誤。{reason}", { name: one.name, reason: error.message }),
      );
    }
  };
  for (const one of file.characters)
    one.checked = await check(one, () => describe(game, portable(one)));
  for (const foe of Object.values(file.fight?.foes ?? {})) {
    await check(foe, () => describe(game, { ...foe, foe: true }));
  }
  for (const foe of file.foes) {
    await check(foe, () =>
      askOfCharacter(game, { action: "create", foe: true, inputs: foe.sheet }),
    );
  }
  return file;
}

async function textOf(blob) {
  if (blob.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(t("檔案太大了，上限是 {most} MB。", { most: MOST_MEGABYTES }));
  }
  const bytes = new Uint8Array(await blob.arrayBuffer());
  // Notepad's "Unicode" says what it is. Nothing says whether other bytes are Big5 or GBK.
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  const text = attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes), "\ufffd");
  if (!text.includes("\ufffd")) return text;
  throw new Error(
    t(
      "檔案不是 UTF-8 編碼，可能被另存成了 Big5 或 GBK，也可能已損壞。請改用原本匯出的檔案，或另存成 UTF-8。",
    ),
  );
}

function wellFormed(game, text) {
  const damaged = new Error(t("檔案已損壞，或不是本站匯出的角色檔。"));
  const content = attempt(() => JSON.parse(text.trim()), null);
  if (content?.format !== FORMAT || !Number.isInteger(content.version)) throw damaged;
  if (content.version > FILE_VERSION) throw new Error(t("這個檔案來自較新的版本，請先更新本站。"));
  const { version, characters, fight, foes = [], rulings = {} } = content;
  const isWhole = () =>
    version >= 1 &&
    characters.concat(foes).every(isCharacter) &&
    Array.isArray(foes) &&
    (fight === undefined || (isFight(fight) && isParty(fight, characters))) &&
    rulings.constructor === Object &&
    Object.values(rulings).every((option) => typeof option === "string");
  if (!attempt(isWhole, false)) throw damaged;
  if (content.game !== game) throw new Error(t("這是另一個遊戲的角色檔。"));
  if (!characters.length && !fight && !foes.length) throw new Error(t("檔案裡沒有角色。"));
  if (
    Math.max(characters.length, foes.length, Object.keys(fight?.foes ?? {}).length) >
    MOST_CHARACTERS
  ) {
    throw new Error(t("一次最多匯入 {most} 名角色。", { most: MOST_CHARACTERS }));
  }
  return { characters, fight, foes, rulings };
}

const isParty = ({ party }, characters) =>
  Array.isArray(party) && new Set(party).size === characters.length;
