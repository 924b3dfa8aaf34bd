// A sheet that is typed but not yet saved. It lasts as long as its tab, from page to page.
// With storage blocked it lasts for this page, and the page's notice says so.
import { attempt } from "../stored/storage.js";

const keyOf = (game) => `rulebook.draft.${game}`;

/** Keeps `{id, changed}`, or drops what was kept if `draft` is null. */
export function keepDraft(game, draft) {
  attempt(() => {
    if (draft) sessionStorage.setItem(keyOf(game), JSON.stringify(draft));
    else sessionStorage.removeItem(keyOf(game));
  });
}

export const keptDraft = (game) =>
  attempt(() => JSON.parse(sessionStorage.getItem(keyOf(game))), null);
