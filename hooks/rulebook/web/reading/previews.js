// Shows a term's definition beside its link.
import { element, paragraph } from "../core/dom.js";
import { onPage } from "../core/page.js";
import { t } from "../core/text.js";
import { definitionOf } from "./definitions.js";
import { excerpt } from "./excerpts.js";
import "./previews.css";

const MARGIN = 8;
// Long enough for the pointer to cross from the link to its preview.
const LINGER_MS = 200;

let shown = null;
let timer;

function show(link) {
  clearTimeout(timer);
  if (shown?.link === link) return;
  hide();
  const box = element(
    "div",
    { class: "rb-preview md-typeset", id: "rb-preview", role: "tooltip" },
    element("strong", {}, link.dataset.term),
    element("p", { class: "rb-preview-text" }, link.dataset.definition ?? t("載入中…")),
    ...onwardLinks(link),
  );
  document.body.append(box);
  link.setAttribute("aria-describedby", box.id);
  place(box, link.getBoundingClientRect());
  shown = { link, box };
  showDefinition(link, box);
  if ("entry" in link.dataset) showWhole(link, box);
}

async function showDefinition(link, box) {
  const text = box.querySelector(".rb-preview-text");
  text.textContent = (await definitionOf(link)) ?? t("現在載入不了這段說明。");
  place(box, link.getBoundingClientRect());
}

/** These are for a finger, since a keyboard follows the name's own link. A name may have several. */
function onwardLinks(link) {
  const meanings = JSON.parse(link.dataset.meanings ?? "[]");
  const onward = (href, text) => element("a", { href, tabindex: "-1" }, text);
  if (!meanings.length) return [onward(link.href, t("看完整規則"))];
  const note = t("有 {count} 處用這個名稱，上面是第一處：", { count: meanings.length });
  return [paragraph(note, "rb-hint"), ...meanings.map(([href, place]) => onward(href, place))];
}

/** Where the entry's page cannot be had, the start of it that its definition has stays. */
async function showWhole(link, box) {
  const whole = await excerpt(link.href).catch(() => null);
  if (!whole || shown?.box !== box) return;
  whole.tabIndex = 0;
  box.querySelector(".rb-preview-text").replaceWith(whole);
  place(box, link.getBoundingClientRect());
}

function place(box, term) {
  const { clientWidth, clientHeight } = document.documentElement;
  const left = Math.max(MARGIN, Math.min(term.left, clientWidth - box.offsetWidth - MARGIN));
  const fitsBelow = term.bottom + box.offsetHeight + MARGIN < clientHeight;
  const isBelow = fitsBelow || term.top < clientHeight / 2;
  const top = isBelow ? term.bottom + MARGIN / 2 : term.top - box.offsetHeight - MARGIN / 2;
  box.style.left = `${left + scrollX}px`;
  box.style.top = `${top + scrollY}px`;
}

function hide() {
  clearTimeout(timer);
  shown?.box.remove();
  shown?.link.removeAttribute("aria-describedby");
  shown = null;
}

onPage((signal) => {
  const on = (type, listener) => document.addEventListener(type, listener, { signal });
  const isInPreview = (event) => shown?.box.contains(event.target);
  // A name within a preview is a plain link, or its own preview would take it away.
  const termAt = (event) => (isInPreview(event) ? null : event.target.closest?.("a.rb-term"));
  let firstTap = null;

  on("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    if (termAt(event)) return show(termAt(event));
    clearTimeout(timer);
    if (shown && !isInPreview(event) && shown.link !== document.activeElement) {
      timer = setTimeout(hide, LINGER_MS);
    }
  });
  on("pointerdown", (event) => {
    const link = termAt(event);
    firstTap = event.pointerType === "touch" && link !== shown?.link ? link : null;
    if (!link && !isInPreview(event)) hide();
  });
  // A first tap shows the preview, and a second follows the link.
  on("click", (event) => {
    if (firstTap && firstTap === termAt(event)) {
      event.preventDefault();
      show(firstTap);
    }
    firstTap = null;
  });
  on("focusin", (event) => {
    // Not for the focus that Back returns to a link that was tapped.
    if (termAt(event)?.matches(":focus-visible")) show(termAt(event));
    else if (!isInPreview(event)) hide();
  });
  on("keydown", ({ key }) => key === "Escape" && hide());
  signal.addEventListener("abort", hide);
});
