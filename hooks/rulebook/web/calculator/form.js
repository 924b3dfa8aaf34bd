// One calculator on a page: it sends the inputs to Python, and shows the answer to the latest.
import { copyText } from "../core/clipboard.js";
import { paragraph } from "../core/dom.js";
import { pageScript } from "../core/site.js";
import { t } from "../core/text.js";
import { python } from "../runtime/python.js";
import { controlsOf, readInputs, unfold, writeControl } from "./controls.js";
import { Filler } from "./filling.js";
import { formatQuery } from "./links.js";
import { showFault, showPythonStatus } from "./status.js";
import { FormView } from "./view.js";

export class CalculatorForm {
  /** Whether the reader or a link has set its inputs, which the page's address must then keep. */
  isChanged = false;

  #form;
  #view;
  #filler;
  #signal;
  #onChange;
  #isWatching = false;
  #running = null;
  #sight = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) this.#calculate();
  });

  constructor(form, signal, onChange) {
    this.#form = form;
    this.#view = new FormView(form);
    this.#filler = new Filler(form);
    this.#signal = signal;
    this.#onChange = onChange;
    // Until now, nothing would have answered what the reader typed.
    this.#view.part("inputs").disabled = false;
    form.addEventListener("focusin", () => this.#wake());
    form.addEventListener("click", ({ target }) => this.#clicked(target.closest("button")));
    form.addEventListener("input", ({ target }) => {
      this.#filler.typedIn(target);
      this.#edited();
    });
    form.addEventListener("submit", (event) => event.preventDefault());
  }

  get name() {
    return this.#form.dataset.calculator;
  }

  get inputs() {
    return readInputs(this.#form);
  }

  openLink(given) {
    this.isChanged = given.size > 0;
    const unknown = given.size ? this.#filler.fromLink(given) : [];
    if (!given.size) this.#filler.fromSaved();
    this.#calculate();
    if (!unknown.length) return;
    const message = t("連結裡的「{names}」不是這個計算器的欄位，已略過。", {
      names: unknown.join("、").slice(0, 80),
    });
    this.#view.part("origin").append(paragraph(message, "rb-warning"));
  }

  /** Takes the saved character and rulings. Python starts only once the form is in sight. */
  takeSaved() {
    const isStale = this.#filler.fromSaved();
    this.#showOrigin();
    if (!isStale) return;
    if (this.isChanged) this.#onChange();
    this.#view.part("rolled").replaceChildren();
    this.#view.showBusy();
    this.#sight.observe(this.#form);
  }

  #wake() {
    if (this.#isWatching) return;
    this.#isWatching = true;
    python.start();
    showPythonStatus(this.#view.part("python"), () => this.#calculate(), this.#signal);
  }

  #clicked(button) {
    const asked = button?.dataset ?? {};
    if ("preset" in asked) {
      this.#filler.fromPreset(new Map(Object.entries(JSON.parse(asked.preset))));
      this.#edited();
    } else if ("roll" in asked) {
      this.#roll(Number(asked.roll));
    } else if ("copy" in asked) {
      copyText(asked.copy);
    } else if ("copyLink" in asked) {
      copyText(new URL(formatQuery([[this.name, this.inputs]]), location.href).href);
    }
  }

  #edited() {
    this.isChanged = true;
    this.#view.part("rolled").replaceChildren();
    const isWarm = this.#form.dataset.state === "ready";
    const answer = this.#calculate();
    this.#onChange(isWarm ? answer : null);
    return answer;
  }

  #showOrigin() {
    const origin = this.#filler.origin();
    const note = origin ? [paragraph(origin, "rb-hint")] : [];
    this.#view.part("origin").replaceChildren(...note);
  }

  #calculate() {
    this.#sight.disconnect();
    this.#wake();
    this.#showOrigin();
    this.#view.showBusy();
    this.#running ??= this.#answerLatest().finally(() => (this.#running = null));
    return this.#running;
  }

  /** Asks again for as long as the inputs changed meanwhile, so keystrokes never queue up. */
  async #answerLatest() {
    try {
      const reply = await this.#askUntilCurrent({ op: "calculate" });
      this.#view.part("python").replaceChildren();
      if (reply.errors) this.#view.showErrors(reply.errors);
      else this.#view.showAnswer(reply);
    } catch (fault) {
      this.#view.showNoAnswer();
      showFault(this.#view.part("python"), fault.message, () => this.#calculate());
    }
  }

  async #askUntilCurrent(request) {
    const calculator = `${this.#form.dataset.game}/${this.name}`;
    for (;;) {
      const inputs = this.inputs;
      const reply = await python.call({ ...request, calculator, inputs, script: pageScript() });
      if (JSON.stringify(inputs) === JSON.stringify(this.inputs)) return reply;
    }
  }

  async #roll(index) {
    this.#wake();
    const seed = crypto.getRandomValues(new Uint32Array(4)).join("-");
    let rolled;
    try {
      rolled = await this.#askUntilCurrent({ op: "roll", roll: index, seed });
    } catch (fault) {
      return showFault(this.#view.part("python"), fault.message, () => this.#roll(index));
    }
    if (rolled.errors) return this.#view.showErrors(rolled.errors);
    for (const control of controlsOf(this.#form).filter(({ name }) => name in rolled.fills)) {
      writeControl(control, rolled.fills[control.name]);
      unfold(control);
    }
    const answered = this.#edited();
    const filled = JSON.stringify(this.inputs);
    await answered;
    // The reader has typed since, so these dice are not this answer's.
    if (JSON.stringify(this.inputs) !== filled) return;
    this.#view.showRoll(rolled);
    // The answer drew a new button in place of the one that was pressed.
    this.#form.querySelector(`[data-roll="${index}"]`)?.focus();
  }
}
