/** Returns what forms start from. */
export const savedInputs = () => ({ rulings: {}, sheet: {}, characterName: "" });

export function onSavedChange(listener, signal) {
  addEventListener("storage", listener, { signal });
}
