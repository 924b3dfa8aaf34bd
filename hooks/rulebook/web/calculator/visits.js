// Tells an address that this tab wrote from a link that somebody sent. A link gives every reader
// the same answer. When the tab's own address is met again, by Back, reload or the script switch,
// only what the reader entered comes back. The rest follows the character and rulings of today.
import { attempt } from "../stored/storage.js";

const KEY = "rulebook:forms";
const MOST_KEPT = 200;

const visits = () => attempt(() => new Map(JSON.parse(sessionStorage.getItem(KEY))), new Map());

/** Returns what was kept for one form's query, if this tab wrote it. */
export const recall = (query) => visits().get(query);

export function remember(query, memory) {
  const kept = visits();
  kept.delete(query);
  kept.set(query, memory);
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify([...kept].slice(-MOST_KEPT))));
}
