// Where each of a form's inputs came from, which decides how long it lasts and whether it is shared.
import { t } from "../core/text.js";
import { savedInputs } from "../stored/saved.js";
import { controlsOf, isRuling, readControl, unfold, writeControl } from "./controls.js";

const isOutcome = (control) => "outcome" in control.dataset;
const textsOf = (controls) =>
  Object.fromEntries(controls.map((control) => [control.name, readControl(control)]));

export class Filler {
  #game;
  #controls;
  #starts;
  /**
   * By name: "typed", "given" by a link, "preset", "rolled", or "saved" on the table screen.
   * An input that still shows what the build wrote has none.
   */
  #sources = new Map();
  #lastSaved = new Map();
  #characterId;
  /** The inputs that the rolled ones were rolled with. */
  #rolledWith = {};

  constructor(form) {
    this.#game = form.dataset.game;
    this.#controls = controlsOf(form);
    this.#starts = this.inputs;
    this.#characterId = savedInputs(this.#game).characterId;
  }

  get inputs() {
    return textsOf(this.#controls);
  }

  /** What a link needs to give anybody this answer. */
  get linkInputs() {
    return this.#forAddress(this.#controls);
  }

  /** What the page's own address holds: no figure of the character's, and no saved ruling. */
  get ownInputs() {
    return this.#forAddress(this.#controls.filter((control) => !this.#is(control, "saved")));
  }

  /** What `fromMemory` needs besides the address. */
  get memory() {
    const sources = [...this.#sources].filter(([, source]) => source !== "saved");
    return { sources, characterId: this.#characterId, rolledWith: this.#rolledWith };
  }

  /** Sets every input from `given`, a Map, so that the answer is the same for every reader. */
  fromLink(given) {
    this.#lastSaved = this.#saved(Object.fromEntries(given));
    this.#fill(this.#controls, given, "given");
    return [...given.keys()].filter((name) => !Object.hasOwn(this.#starts, name));
  }

  /** Puts back what the reader entered in this tab, and takes the rest as it is saved now. */
  fromMemory(given, { sources, characterId, rolledWith }) {
    const entered = new Map(sources);
    for (const control of this.#controls.filter(({ name }) => entered.has(name))) {
      this.#set(control, given.get(control.name) ?? "", entered.get(control.name));
    }
    this.#lastSaved = new Map([...this.#saved()].filter(([{ name }]) => entered.has(name)));
    this.#characterId = characterId;
    this.#rolledWith = rolledWith;
    this.fromSaved();
  }

  /** A preset is an example from the book, so it leaves the table's rulings alone. */
  fromPreset(given) {
    const controls = this.#controls.filter((c) => !isRuling(c) || given.has(c.name));
    this.#fill(controls, given, "preset");
  }

  fromRoll(fills) {
    // A real roll is not settled against an example's opponent.
    const examples = this.#controls.filter((one) => isOutcome(one) && this.#is(one, "preset"));
    examples.forEach((control) => this.#reset(control));
    for (const control of this.#controls.filter(({ name }) => name in fills)) {
      this.#set(control, fills[control.name], "rolled");
      unfold(control);
    }
    const isBasis = (control) => !isOutcome(control) && !this.#is(control, "rolled");
    this.#rolledWith = textsOf(this.#controls.filter(isBasis));
  }

  /** Takes each saved figure and ruling that is new since last time. Returns whether any showed. */
  fromSaved() {
    const before = JSON.stringify(this.inputs);
    const stored = savedInputs(this.#game);
    if (stored.characterId !== this.#characterId) this.#changeCharacter(stored.characterId);
    const saved = this.#saved({}, stored);
    for (const [control, text] of saved) {
      const rival = this.#rivalOf(control);
      if (text === this.#lastSaved.get(control) || (rival && readControl(rival))) continue;
      this.#set(control, text, "saved");
    }
    // What is saved no longer, such as a deleted character's figure, goes back to its start.
    for (const control of this.#controls) {
      if (this.#is(control, "saved") && !saved.has(control)) this.#reset(control);
    }
    this.#lastSaved = saved;
    this.#dropStaleRolls();
    return JSON.stringify(this.inputs) !== before;
  }

  /** Takes a ruling as another form of the page reads it. Returns whether that was news. */
  fromNeighbour(name, option) {
    const control = this.#controls.find((one) => isRuling(one) && one.name === name);
    if (!control || readControl(control) === option) return false;
    this.#set(control, option, "given");
    this.#dropStaleRolls();
    return true;
  }

  get rulings() {
    return textsOf(this.#controls.filter(isRuling));
  }

  typedIn(control) {
    this.#sources.set(control.name, "typed");
    const rival = this.#rivalOf(control);
    if (rival && readControl(control) && !this.#is(rival, "typed")) this.#set(rival, "", "given");
    this.#follow(control);
    this.#dropStaleRolls();
  }

  /** Marks the character's figures, and says whose they are, or "". */
  origin() {
    const stored = savedInputs(this.#game);
    const saved = this.#saved({}, stored);
    const shown = this.#controls.filter(
      (control) => !isRuling(control) && readControl(control) === saved.get(control),
    );
    for (const control of this.#controls) {
      control.closest(".rb-field").classList.toggle("rb-from-sheet", shown.includes(control));
    }
    const name = stored.characterName;
    return shown.length ? t("標有 ● 的數值來自角色「{name}」。", { name }) : "";
  }

  #is(control, source) {
    return this.#sources.get(control.name) === source;
  }

  /** A figure that the reader did not type must not change the answer from inside a closed fold. */
  #set(control, text, source) {
    writeControl(control, text);
    this.#sources.set(control.name, source);
    if (!isRuling(control) && readControl(control) !== control.dataset.omitted) unfold(control);
  }

  #reset(control) {
    writeControl(control, this.#starts[control.name]);
    this.#sources.delete(control.name);
  }

  #fill(controls, given, source) {
    for (const control of controls) {
      this.#set(control, given.get(control.name) ?? control.dataset.omitted, source);
    }
  }

  #dropStaleRolls() {
    const inputs = this.inputs;
    if (Object.entries(this.#rolledWith).every(([name, text]) => inputs[name] === text)) return;
    this.#controls.filter((control) => this.#is(control, "rolled")).forEach((c) => this.#reset(c));
    this.#rolledWith = {};
  }

  /** What was typed or rolled for one character is not the next one's. */
  #changeCharacter(id) {
    const hadOne = Boolean(this.#characterId);
    this.#characterId = id;
    if (!hadOne) return;
    for (const control of this.#controls) {
      const isPersonal = control.dataset.sheet || this.#rivalOf(control)?.dataset.sheet;
      if (!isPersonal && !isOutcome(control) && !this.#is(control, "rolled")) continue;
      this.#reset(control);
      this.#lastSaved.delete(control);
    }
  }

  /** Another saving throw has another modifier on the sheet. */
  #follow(changed) {
    const followers = this.#controls.filter(({ dataset }) =>
      dataset.sheet?.includes(`{${changed.name}}`),
    );
    if (!followers.length) return;
    const saved = this.#saved();
    for (const other of followers) {
      if (!this.#is(other, "typed")) {
        if (saved.has(other)) this.#set(other, saved.get(other), "saved");
        // Where the sheet has none, the field is emptied, so the last one cannot pass for it.
        else if (readControl(other) === this.#lastSaved.get(other)) this.#set(other, "", "given");
      }
      if (saved.has(other)) this.#lastSaved.set(other, saved.get(other));
      else this.#lastSaved.delete(other);
    }
  }

  #saved(overrides = {}, { rulings, sheet } = savedInputs(this.#game)) {
    const inputs = { ...this.inputs, ...overrides };
    const saved = new Map();
    for (const control of this.#controls) {
      const key = control.dataset.sheet?.replace(/\{(\w+)\}/g, (_, name) => inputs[name]);
      const text = isRuling(control) ? rulings[control.name] : key ? sheet[key] : null;
      if (text !== undefined && text !== null) saved.set(control, String(text));
    }
    return saved;
  }

  /** Leaves out an empty input where that changes nothing, since a link that ends in = is frail. */
  #forAddress(controls) {
    return textsOf(controls.filter((c) => readControl(c).trim() || "blankCounts" in c.dataset));
  }

  /** Returns the control that stands in for this one, such as a length for a size. */
  #rivalOf(control) {
    return this.#controls.find(
      (other) =>
        other.name === control.dataset.insteadOf || other.dataset.insteadOf === control.name,
    );
  }
}
