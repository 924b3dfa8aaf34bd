// Asks the browser not to erase the characters, as Safari does after a week without a visit.
import { button, paragraph } from "../core/dom.js";
import { t } from "../core/text.js";
import { shelves } from "../stored/records.js";

let hasAsked = false;

/** Call it on saving a character. Where the browser will not promise, the page says so once. */
export async function askToKeep(game) {
  const place = document.querySelector("[data-keeping]");
  if (hasAsked || !place) return;
  hasAsked = true;
  const { choices } = shelves(game);
  const isTold = choices.read("keeping") !== null;
  if (!isTold) choices.write("keeping", { id: "asked" });
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  if (isKept || isTold) return;
  const note = t(
    "瀏覽器不保證保留角色：Safari 七天沒開這個網站就會清掉。請把本站加入主畫面，再把角色匯入那裡；或每次跑完團匯出一份。",
  );
  const dismiss = button(t("知道了"), () => place.replaceChildren());
  place.replaceChildren(paragraph(note, "rb-warning"), dismiss);
}
