// Where a form's inputs come from, other than the reader's fingers: a link, a preset, a character.
import { t } from "../core/text.js";
import { savedInputs } from "../stored/saved.js";
import { controlsOf, readControl, readInputs, unfold, writeControl } from "./controls.js";

const isRuling = (control) => "ruling" in control.dataset;

/** A figure that the reader did not type must not change the answer from inside a closed fold. */
function setInSight(control, text) {
  writeControl(control, text);
  if (readControl(control) !== control.dataset.omitted) unfold(control);
}

export class Filler {
  #form;
  #typed = new Set();
  #lastSaved = new Map();

  constructor(form) {
    this.#form = form;
  }

  /** Sets every input from `given`, a Map, so that the answer is the same for every reader. */
  fromLink(given) {
    this.#lastSaved = this.#saved(Object.fromEntries(given));
    this.#fill(controlsOf(this.#form), given);
    const names = new Set(controlsOf(this.#form).map(({ name }) => name));
    return [...given.keys()].filter((name) => !names.has(name));
  }

  /** A preset is an example from the book, so it leaves the table's rulings alone. */
  fromPreset(given) {
    const controls = controlsOf(this.#form).filter((c) => !isRuling(c) || given.has(c.name));
    this.#fill(controls, given);
  }

  /** Takes each saved figure and ruling that is new since last time. Returns whether any showed. */
  fromSaved() {
    const before = JSON.stringify(readInputs(this.#form));
    const saved = this.#saved({});
    for (const [control, text] of saved) {
      const rival = this.#rivalOf(control);
      if (text === this.#lastSaved.get(control) || (rival && readControl(rival))) continue;
      setInSight(control, text);
      this.#typed.delete(control);
    }
    // What is saved no longer, such as a deleted character's figure, goes back to its default.
    for (const [control, text] of this.#lastSaved) {
      if (saved.has(control) || readControl(control) !== text) continue;
      writeControl(control, control.getAttribute("value") ?? control.dataset.omitted);
    }
    this.#lastSaved = saved;
    return JSON.stringify(readInputs(this.#form)) !== before;
  }

  typedIn(control) {
    this.#typed.add(control);
    const rival = this.#rivalOf(control);
    if (rival && readControl(control) && !this.#typed.has(rival)) writeControl(rival, "");
    // Another saving throw has another modifier on the sheet.
    const followers = controlsOf(this.#form).filter(({ dataset }) =>
      dataset.sheet?.includes(`{${control.name}}`),
    );
    if (!followers.length) return;
    const saved = this.#saved({});
    for (const other of followers) {
      // Where the sheet has none, the field is emptied, so the last one cannot pass for it.
      const isOld = readControl(other) === this.#lastSaved.get(other);
      if (!this.#typed.has(other) && (saved.has(other) || isOld)) {
        writeControl(other, saved.get(other) ?? "");
      }
      if (saved.has(other)) this.#lastSaved.set(other, saved.get(other));
      else this.#lastSaved.delete(other);
    }
  }

  /** Says whose figures the form shows, or "". */
  origin() {
    const stored = savedInputs(this.#form.dataset.game);
    const shown = [...this.#saved({}, stored)].filter(
      ([control, text]) => !isRuling(control) && readControl(control) === text,
    );
    for (const control of controlsOf(this.#form)) {
      const isShown = shown.some(([one]) => one === control);
      control.closest(".rb-field").classList.toggle("rb-from-sheet", isShown);
    }
    const name = stored.characterName;
    return shown.length ? t("標有 ● 的數值來自角色「{name}」。", { name }) : "";
  }

  #fill(controls, given) {
    this.#typed.clear();
    for (const control of controls) {
      setInSight(control, given.get(control.name) ?? control.dataset.omitted);
    }
  }

  #saved(overrides, { rulings, sheet } = savedInputs(this.#form.dataset.game)) {
    const inputs = { ...readInputs(this.#form), ...overrides };
    const saved = new Map();
    for (const control of controlsOf(this.#form)) {
      const key = control.dataset.sheet?.replace(/\{(\w+)\}/g, (_, name) => inputs[name]);
      const text = isRuling(control) ? rulings[control.name] : key && sheet[key];
      if (text !== undefined && text !== null) saved.set(control, String(text));
    }
    return saved;
  }

  /** Returns the control that stands in for this one, such as a length for a size. */
  #rivalOf(control) {
    return controlsOf(this.#form).find(
      (other) =>
        other.name === control.dataset.insteadOf || other.dataset.insteadOf === control.name,
    );
  }
}
