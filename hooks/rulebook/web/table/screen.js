// The character on a table screen: choosing one, its sheet, and keeping the tracker up to date.
import { showPythonStatus } from "../calculator/status.js";
import { element, paragraph } from "../core/dom.js";
import { t } from "../core/text.js";
import { python } from "../runtime/python.js";
import { change, create, describe, InputErrors, isSame, Refusal, remove } from "./characters.js";
import { keepDraft, keptDraft } from "./draft.js";
import { EntryForm } from "./entry-form.js";
import { onAction, partsOf } from "./parts.js";
import { LONGEST_NAME, shelves } from "../stored/records.js";
import { choose, chosenCharacter, keepTo } from "../stored/saved.js";
import { onSavedChange } from "../stored/storage.js";
import { TrackerPanel } from "./tracker.js";
import { exportCharacters, importCharacters } from "./transfer.js";

const NAME = "character-name";

export class CharacterScreen {
  #root;
  #part;
  #game;
  #sheet;
  #tracker;
  /** `[id, record]` of the character that is drawn, or is being drawn. */
  #chosen = null;

  constructor(root, signal) {
    this.#root = root;
    this.#part = partsOf(root);
    this.#game = root.dataset.character;
    this.#sheet = new EntryForm(this.#part("sheet"));
    this.#tracker = this.#part("tracker") && new TrackerPanel(this.#part("tracker"), this.#game);
    onAction(root, {
      create: () => this.#openSheet(),
      edit: () => this.#openSheet(...this.#chosen),
      manage: () => this.#showMenu(this.#part("menu").hidden),
      export: () => exportCharacters(this.#game),
      import: () => this.#part("file").click(),
      remove: () => this.#remove(...this.#chosen),
    });
    this.#part("file").addEventListener("change", ({ target }) => this.#import(target));
    this.#part("chooser").addEventListener("change", ({ target }) => {
      this.#sheet.close();
      this.#say();
      choose(this.#game, target.value);
    });
    // The next page takes this tab's character, whatever another tab has chosen since.
    const handOn = ({ target }) => {
      if (target.closest("a[href]") && this.#chosen?.[0]) choose(this.#game, this.#chosen[0]);
    };
    document.addEventListener("click", handOn, { signal, capture: true });
    const retry = () => {
      this.#chosen = null;
      this.#draw();
    };
    showPythonStatus(this.#part("python"), retry, signal);
    onSavedChange(() => this.#draw(), signal);
    this.#draw();
    this.#resumeSheet();
  }

  #draw() {
    const chosen = chosenCharacter(this.#game);
    const [id, record] = chosen;
    keepTo(id);
    const previous = this.#chosen;
    this.#drawChooser(id);
    if (id !== previous?.[0]) this.#tracker?.hide();
    if (isSame(chosen, previous)) return;
    this.#chosen = chosen;
    this.#root.dataset.state = "idle";
    if (record && this.#tracker) this.#drawTracker(chosen);
  }

  #drawChooser(chosenId) {
    const characters = shelves(this.#game).characters.entries();
    const option = ([id, { name }]) =>
      element("option", { value: id, selected: id === chosenId }, name);
    this.#part("chooser").replaceChildren(...characters.map(option));
    this.#part("bar").hidden = !characters.length;
    this.#part("welcome").hidden = characters.length > 0 || this.#sheet.isOpen;
    if (!characters.length) this.#showMenu(false);
  }

  async #drawTracker(chosen) {
    this.#root.dataset.state = "busy";
    const outcome = await describe(this.#game, chosen[1]).catch((error) => error);
    if (chosen !== this.#chosen) return;
    const hasFailed = outcome instanceof Error;
    this.#root.dataset.state = hasFailed ? "error" : "ready";
    // Figures from before the change must not pass for current ones.
    if (hasFailed) this.#tracker.hide();
    else this.#tracker.show(...chosen, outcome);
    // Python's own faults show beside their retry button.
    if (outcome instanceof Refusal) {
      const reason = outcome.message;
      this.#say(t("這名角色的存檔有誤，所以沒有讀取，也沒有更動。{reason}", { reason }), true);
    }
  }

  #say(text, isError = false) {
    const said = text ? [paragraph(text, isError ? "rb-error" : "rb-report")] : [];
    this.#part("message").replaceChildren(...said);
  }

  #showMenu(isShown) {
    this.#part("menu").hidden = !isShown;
    this.#part("bar").querySelector("[aria-expanded]").setAttribute("aria-expanded", isShown);
  }

  #resumeSheet() {
    const { id, changed } = keptDraft(this.#game) ?? {};
    if (!changed) return;
    if (!id) this.#openSheet(id, null, changed);
    else if (id === this.#chosen[0]) this.#openSheet(...this.#chosen, changed);
  }

  /** Opens a character's sheet, or an empty one. */
  #openSheet(id, record, resumed = null) {
    python.start();
    keepDraft(this.#game, resumed && { id, changed: resumed });
    this.#part("sheet").oninput = () => keepDraft(this.#game, { id, changed: this.#sheet.changed });
    this.#showMenu(false);
    this.#say();
    const save = async ({ [NAME]: typed, ...inputs }, { [NAME]: renamed, ...changed }) => {
      const name = checkedName(typed);
      if (!id) return choose(this.#game, await create(this.#game, name, inputs));
      await change(this.#game, id, { action: "edit", inputs: changed }, renamed && name);
    };
    this.#part("welcome").hidden = true;
    const onClose = () => {
      keepDraft(this.#game, null);
      this.#returnToTop();
      this.#root.scrollIntoView({ block: "nearest" });
    };
    const values = record ? { ...record.sheet, [NAME]: record.name } : {};
    this.#sheet.open(values, save, onClose, resumed);
  }

  /** Ends a task whose own controls go away, so that the keyboard keeps its place. */
  #returnToTop() {
    this.#showMenu(false);
    this.#draw();
    this.#root.querySelector("button:not([hidden] *)").focus({ preventScroll: true });
  }

  async #remove(id, { name }) {
    if (!confirm(t("確定要刪除「{name}」嗎？刪除後無法復原。", { name }))) return;
    await remove(this.#game, id);
    this.#returnToTop();
    this.#say(t("已刪除「{name}」。", { name }));
  }

  async #import(input) {
    const [file] = input.files;
    // Or choosing the same file again would do nothing.
    input.value = "";
    if (!file) return;
    this.#say(t("正在檢查檔案…"));
    try {
      const { ids, skipped } = await importCharacters(this.#game, file);
      if (ids.length) choose(this.#game, ids[0]);
      this.#returnToTop();
      const same = skipped ? t("有 {skipped} 名和現有的角色完全相同，已略過。", { skipped }) : "";
      this.#say(t("已匯入 {count} 名角色。", { count: ids.length }) + same);
    } catch ({ message }) {
      this.#say(t("沒有匯入，現有的角色都沒有更動。{message}", { message }), true);
    }
  }
}

function checkedName(typed) {
  const name = typed.trim();
  if (name && name.length <= LONGEST_NAME) return name;
  const tooLong = t("名字最多 {most} 個字。", { most: LONGEST_NAME });
  throw new InputErrors({ [NAME]: name ? tooLong : t("請替角色取個名字。") });
}
