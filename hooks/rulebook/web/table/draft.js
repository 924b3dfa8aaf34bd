// A sheet that is typed but not yet saved. It lasts as long as its tab, from page to page.

const keyOf = (game) => `rulebook.draft.${game}`;

/** Keeps `{id, changed}`, or drops what was kept if `draft` is null. */
export function keepDraft(game, draft) {
  try {
    if (draft) sessionStorage.setItem(keyOf(game), JSON.stringify(draft));
    else sessionStorage.removeItem(keyOf(game));
  } catch {
    // With storage blocked, the sheet lasts for this page, and the page's notice says so.
  }
}

export function keptDraft(game) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(game)));
  } catch {
    return null;
  }
}
