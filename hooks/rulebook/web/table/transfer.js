// Export and import. docs/manual/table-screen.md describes the file.
import { t } from "../core/text.js";
import { add, describe, isSame, Refusal } from "./characters.js";
import { downloadJson } from "./parts.js";
import { isCharacter, LONGEST_NAME, shelves } from "../stored/records.js";

const FORMAT = "rulebook-characters";
const FILE_VERSION = 1;
const MOST_MEGABYTES = 2;
const MOST_CHARACTERS = 500;

const portable = ({ name, sheet, state }) => ({ name, sheet, state });
const savedCharacters = (game) =>
  shelves(game)
    .characters.entries()
    .map(([, record]) => portable(record));

export function exportCharacters(game) {
  const file = { format: FORMAT, version: FILE_VERSION, game, characters: savedCharacters(game) };
  downloadJson(`${game}-characters.json`, file);
}

/**
 * Adds a file's characters beside the saved ones: all of them, or none if any is wrong.
 * Resolves to the new ids and how many were already here. Rejects with words for the reader.
 */
export async function importCharacters(game, file) {
  const checked = [];
  for (const { name, ...figures } of await readCharacters(game, file)) {
    try {
      checked.push({ name, ...(await describe(game, figures)).character });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Error(t("「{name}」的資料有誤。{reason}", { name, reason: error.message }));
    }
  }
  const saved = savedCharacters(game);
  const fresh = checked.filter((one) => !saved.some((old) => isSame(old, portable(one))));
  const names = new Set(saved.map(({ name }) => name));
  const ids = fresh.map((one) => add(game, claimName(one.name, names), one));
  return { ids, skipped: checked.length - fresh.length };
}

async function readCharacters(game, file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(t("檔案太大了，上限是 {most} MB。", { most: MOST_MEGABYTES }));
  }
  const damaged = new Error(t("檔案已損壞，或不是本站匯出的角色檔。"));
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FORMAT || !Number.isInteger(content.version)) throw damaged;
  if (content.version > FILE_VERSION) throw new Error(t("這個檔案來自較新的版本，請先更新本站。"));
  const { version, characters } = content;
  if (version < 1 || !Array.isArray(characters) || !characters.every(isCharacter)) throw damaged;
  if (content.game !== game) throw new Error(t("這是另一個遊戲的角色檔。"));
  if (!characters.length) throw new Error(t("檔案裡沒有角色。"));
  if (characters.length > MOST_CHARACTERS) {
    throw new Error(t("一次最多匯入 {most} 名角色。", { most: MOST_CHARACTERS }));
  }
  return characters;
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
