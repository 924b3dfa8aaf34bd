// A list of entries: filtered and sorted as its address says, with any entry open in place.
import { setQuery } from "../core/address.js";
import { button, element, paragraph } from "../core/dom.js";
import { onPage } from "../core/page.js";
import { t } from "../core/text.js";
import { excerpt } from "../reading/excerpts.js";
import { Rows } from "./rows.js";
import "./lists.css";

onPage(() => {
  const table = document.querySelector("table[data-list]");
  if (table) new List(table, document.querySelector(".rb-list-filters"));
});

class List {
  /** A heading's key, after a minus sign for the reverse order, or "" for the book's order. */
  #sort = "";

  constructor(table, form) {
    this.form = form;
    this.headings = [...table.tHead.rows[0].cells];
    this.controls = [...form.querySelectorAll("[name]")];
    this.rows = new Rows(table.tBodies[0], form.dataset.folding);

    for (const heading of this.headings) {
      heading.replaceChildren(button(heading.textContent, () => this.#sortBy(heading.dataset.key)));
    }
    form.addEventListener("input", () => this.#changed());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.controls[0].blur();
    });
    form.addEventListener("reset", (event) => {
      event.preventDefault();
      for (const control of this.controls) control.value = "";
      this.#changed();
    });
    table.addEventListener("click", (event) => this.#openRow(event));
    this.#readAddress();
  }

  #readAddress() {
    const query = new URLSearchParams(location.search);
    for (const control of this.controls) {
      control.value = query.get(control.name) ?? "";
      // A choice that the book no longer has would leave the control blank.
      if (control.selectedIndex === -1) control.value = "";
    }
    this.#sort = query.get("sort") ?? "";
    if (this.#sort) this.#order();
    this.#filter();
  }

  #changed() {
    this.#filter();
    const pairs = [...this.controls.map(({ name, value }) => [name, value]), ["sort", this.#sort]];
    setQuery(String(new URLSearchParams(pairs.filter(([, value]) => value))));
  }

  #filter() {
    const [text, ...selects] = this.controls;
    const chosen = selects.filter(({ value }) => value);
    for (const select of selects) select.classList.toggle("rb-chosen", chosen.includes(select));
    const shown = this.rows.filter(
      text.value,
      chosen.map(({ dataset, value }) => [Number(dataset.column), value]),
    );
    const isFiltered = Boolean(text.value || chosen.length);
    const counts = { shown, all: this.rows.length };
    this.form.querySelector("[role=status]").textContent = isFiltered
      ? t("{all} 項中有 {shown} 項符合", counts)
      : t("共 {all} 項", counts);
    this.form.querySelector("[type=reset]").hidden = !isFiltered;
  }

  #sortBy(key) {
    this.#sort = { [key]: `-${key}`, [`-${key}`]: "" }[this.#sort] ?? key;
    this.#order();
    this.#changed();
  }

  #order() {
    const isReversed = this.#sort.startsWith("-");
    const key = this.#sort.replace(/^-/, "");
    const column = this.headings.findIndex(({ dataset }) => dataset.key === key);
    for (const heading of this.headings) heading.removeAttribute("aria-sort");
    this.headings[column]?.setAttribute("aria-sort", isReversed ? "descending" : "ascending");
    this.rows.sort(column, isReversed);
  }

  /** A plain tap opens the entry here. With a modifier key, its link works as any other does. */
  #openRow(event) {
    const link = this.rows.linkOf(event.target.closest("tr"));
    const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || isModified || event.target.closest("button")) return;
    event.preventDefault();
    const cell = this.rows.toggle(link.closest("tr"));
    if (cell) showEntry(cell, link.href);
  }
}

async function showEntry(cell, href) {
  const onward = element("p", {}, element("a", { href }, t("前往這一頁")));
  const show = (content) => cell.replaceChildren(element("div", {}, content, onward));
  show(paragraph(t("載入中…"), "rb-hint"));
  show(await excerpt(href).catch(() => paragraph(t("載入不了這一項，請檢查網路。"), "rb-error")));
}
