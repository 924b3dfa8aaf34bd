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

  /**
   * Shows the form with `values` over its defaults. `save(inputs, changed)` gets every input, and
   * those that the reader changed: saving only these leaves another tab's changes standing.
   */
  open(values, save, onClose) {
    this.#form.reset();
    const controls = controlsOf(this.#form);
    for (const control of controls.filter(({ name }) => name in values)) {
      writeControl(control, String(values[control.name] ?? ""));
    }
    this.#opening = { save, onClose, initial: readInputs(this.#form), isBusy: false };
    this.#showProblem({}, "");
    this.#form.hidden = false;
    // A field with a usable default needs no keyboard in the way.
    (controls[0].value ? this.#form : controls[0]).focus({ preventScroll: true });
    this.#form.scrollIntoView({ block: "nearest" });
  }

  close() {
    const closing = this.#opening;
    this.#opening = null;
    this.#form.hidden = true;
    closing?.onClose();
  }

  async #submit(opening) {
    // A second tap while Python is slow must not count twice.
    if (opening.isBusy) return;
    opening.isBusy = true;
    this.#form.setAttribute("aria-busy", "true");
    const inputs = readInputs(this.#form);
    const changed = Object.entries(inputs).filter(([name, text]) => text !== opening.initial[name]);
    try {
      await opening.save(inputs, Object.fromEntries(changed));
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
