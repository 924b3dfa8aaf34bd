// A table whose first column is a die. The build has given each of its cells a range of totals.
import { element } from "../core/dom.js";
import { t } from "../core/text.js";

/** If `opener` heads such a table, marks the row that `total` falls on and returns its words. */
export function showRolledRow(opener, total) {
  if (!("rollsRow" in opener.dataset)) return "";
  const table = opener.closest("table");
  table.querySelector("tr[aria-current]")?.removeAttribute("aria-current");
  const cell = [...table.querySelectorAll("[data-faces]")].find(({ dataset }) => {
    const [least, most] = dataset.faces.split(" ").map(Number);
    return least <= Number(total) && Number(total) <= most;
  });
  if (!cell) return element("span", {}, t("表上沒有這個點數。"));
  cell.parentElement.setAttribute("aria-current", "true");
  cell.scrollIntoView({ block: "nearest" });
  const words = [];
  let next = cell.nextElementSibling;
  for (; next && !next.matches("[data-faces]"); next = next.nextElementSibling) {
    words.push(next.textContent);
  }
  return element("span", {}, words.join(" "));
}
