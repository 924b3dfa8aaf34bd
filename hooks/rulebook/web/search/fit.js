// Whether a page answers a query, or only resembles it. Ranking alone cannot say that a rule is absent.

/**
 * Returns "full"; "mention", where the page has the words but nothing on it is called by them; or
 * "near". `needed` says which of the query's units matter, and `entries` are the page's that match.
 * A term must stand in one place, while a question's words may be anywhere on the page.
 */
export function fitOf({ clues, needed, isTerm }, titleEntry, entries) {
  const proofs = clues.filter(({ isProof }) => isProof);
  const fits = (isTerm ? entries.map((entry) => [titleEntry, entry]) : [entries]).map((place) => {
    const holding = (kind) =>
      proofs.filter(({ evidence }) => place.some((entry) => evidence[kind].has(entry)));
    const named = holding("named");
    const found = [...named, ...holding("mentioning")];
    const isCovered = (at, by) => by.some(({ start, end }) => start <= at && at < end);
    if (needed.some((isNeeded, at) => isNeeded && !isCovered(at, found))) return "near";
    return needed.some((isNeeded, at) => isNeeded && isCovered(at, named)) ? "full" : "mention";
  });
  return ["full", "mention"].find((fit) => fits.includes(fit)) ?? "near";
}
