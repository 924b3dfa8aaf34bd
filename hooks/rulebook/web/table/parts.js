// Small pieces that the table screen and the rulings page share.
import { element } from "../core/dom.js";

/** Calls `actions[name]` when a `data-action="name"` within `root` is clicked. */
export function onAction(root, actions) {
  root.addEventListener("click", ({ target }) => {
    actions[target.closest("[data-action]")?.dataset.action]?.();
  });
}

export function downloadJson(fileName, value) {
  const blob = new Blob([JSON.stringify(value, null, 2) + "\n"], { type: "application/json" });
  element("a", { href: URL.createObjectURL(blob), download: fileName }).click();
}

/** Returns a function that finds a `data-part` within `root`. */
export const partsOf = (root) => (name) => root.querySelector(`[data-part="${name}"]`);
