// A form that opens, is submitted once, and closes: a sheet, or an event of the tracker.
import { controlsOf, readInputs, showFieldErrors, writeControl } from "../calculator/controls.js";
import { t } from "../core/text.js";
import { InputErrors } from "./characters.js";
import { onAction, partsOf } from "./parts.js";

export class EntryForm {
  #form;
  #problem;
  #opening = null;

  constructor(form) {
    this.#form = form;
    this.#problem = partsOf(form)("problem");
    onAction(form, { cancel: () => this.close() });
    form.addEventListener("focusin", ({ target }) => target.select?.());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(this.#opening);
    });
  }

  get isOpen() {
    return this.#opening !== null;
  }

  /** The inputs that the reader has changed since the form opened. */
  get changed() {
    const inputs = Object.entries(readInputs(this.#form));
    return Object.fromEntries(
      inputs.filter(([name, text]) => text !== this.#opening.initial[name]),
    );
  }

  /**
   * Shows the form with `values` over its defaults. `save(inputs, changed)` gets every input, and
   * those that the reader changed: saving only these leaves another tab's changes standing.
   * `resumed` holds changes from an earlier page, and opens the form without moving the reader.
   */
  open(values, save, onClose, resumed) {
    this.#form.reset();
    this.#write(values);
    this.#opening = { save, onClose, initial: readInputs(this.#form), isBusy: false };
    this.#showProblem({}, "");
    this.#form.hidden = false;
    if (resumed) return this.#write(resumed);
    const [first] = controlsOf(this.#form);
    // A field with a usable default needs no keyboard in the way.
    (first.value ? this.#form : first).focus({ preventScroll: true });
    this.#form.scrollIntoView({ block: "nearest" });
  }

  close() {
    const closing = this.#opening;
    this.#opening = null;
    this.#form.hidden = true;
    closing?.onClose();
  }

  #write(values) {
    for (const control of controlsOf(this.#form).filter(({ name }) => name in values)) {
      writeControl(control, String(values[control.name] ?? ""));
    }
  }

  async #submit(opening) {
    // A second tap while Python is slow must not count twice.
    if (opening.isBusy) return;
    opening.isBusy = true;
    this.#form.setAttribute("aria-busy", "true");
    try {
      await opening.save(readInputs(this.#form), this.changed);
      if (opening === this.#opening) this.close();
    } catch (error) {
      this.#showError(error);
    } finally {
      opening.isBusy = false;
      this.#form.removeAttribute("aria-busy");
    }
  }

  #showError(error) {
    const errors = error instanceof InputErrors ? error.errors : {};
    const wrong = controlsOf(this.#form).find(({ name }) => name in errors);
    this.#showProblem(errors, wrong ? "" : notRecorded(error));
    wrong?.focus();
  }

  #showProblem(byField, general) {
    showFieldErrors(this.#form, byField);
    this.#problem.textContent = general;
  }
}

export const notRecorded = ({ message }) => t("這一步沒有記下：{reason}", { reason: message });
