// Draws a character's tracker, and sends its events.
import { element, paragraph } from "../core/dom.js";
import { pageScript } from "../core/site.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { change, undo } from "./characters.js";
import { EntryForm, notRecorded } from "./entry-form.js";
import { onAction, partsOf } from "./parts.js";
import { isSaving } from "../stored/storage.js";

/** The form that sets the state directly. No event has this name, as theirs use hyphens. */
const BY_HAND = "by_hand";

const listItems = (lines) => lines.map((line) => element("li", {}, line));

export class TrackerPanel {
  #root;
  #part;
  #game;
  #forms;
  #shown = {};
  /** Whether the next report answers this reader's own tap, so should be brought into view. */
  #hasNews = false;

  constructor(root, game) {
    this.#root = root;
    this.#part = partsOf(root);
    this.#game = game;
    this.#forms = new Map(
      [...root.querySelectorAll("form")].map((form) => [form.dataset.event, new EntryForm(form)]),
    );
    for (const button of root.querySelectorAll("[data-opens]")) {
      button.addEventListener("click", () => this.#pressed(button));
    }
    onAction(root, { undo: () => this.#undo() });
  }

  /** Shows a character's record with Python's `view` of it. */
  show(id, record, view) {
    if (id !== this.#shown.id) this.#closeForms();
    this.#shown = { id, record };
    this.#root.hidden = false;
    // Python escapes all that it puts in this markup.
    this.#part("gauges").innerHTML = view.gauges_html;
    this.#part("status").innerHTML = view.status_html;
    for (const [name, hint] of Object.entries(view.hints)) {
      const place = this.#root.querySelector(`[data-event="${name}"] [data-part="hint"]`);
      place?.replaceChildren(hint);
    }
    this.#showHistory(record.history.map(({ report }) => report[pageScript()]));
    if (this.#hasNews) this.#part("latest").scrollIntoView({ block: "nearest" });
    this.#hasNews = false;
  }

  hide() {
    this.#root.hidden = true;
  }

  #showHistory([latest, ...earlier]) {
    // The last undo takes its own button away.
    if (!latest && this.#part("latest").contains(document.activeElement)) {
      this.#root.querySelector("[data-opens]").focus({ preventScroll: true });
    }
    this.#part("latest").hidden = !latest;
    this.#part("earlier").hidden = !earlier.length;
    this.#part("history").replaceChildren(...listItems(earlier.map(({ headline }) => headline)));
    if (!latest) return;
    // The full notice is at the top of the page, which may be out of sight.
    const unsaved = isSaving() ? [] : [t("這些變更沒有存進瀏覽器，離開前請先匯出角色。")];
    this.#part("report").replaceChildren(
      element("p", {}, element("strong", {}, latest.headline)),
      ...[...unsaved, ...latest.warnings].map((warning) => paragraph(warning, "rb-warning")),
      element("ul", {}, ...listItems(latest.steps)),
    );
  }

  #closeForms() {
    this.#part("refusal").replaceChildren();
    for (const form of this.#forms.values()) form.close();
  }

  #pressed(button) {
    const name = button.dataset.opens;
    const { id, record } = this.#shown;
    const form = this.#forms.get(name);
    const wasOpen = form?.isOpen;
    this.#closeForms();
    const send = (inputs, changed) =>
      this.#send(
        id,
        name === BY_HAND
          ? { action: "adjust", inputs: changed }
          : { action: "event", event: name, inputs },
      );
    if (!form) {
      send({}).catch((error) => (this.#part("refusal").textContent = notRecorded(error)));
    } else if (!wasOpen) {
      button.setAttribute("aria-expanded", "true");
      form.open(name === BY_HAND ? record.state : {}, send, () => {
        button.setAttribute("aria-expanded", "false");
        button.focus({ preventScroll: true });
      });
    }
  }

  async #send(id, request) {
    await change(this.#game, id, request);
    this.#hasNews = true;
  }

  async #undo() {
    const { id, record } = this.#shown;
    const { headline } = record.history[0].report[pageScript()];
    this.#closeForms();
    if (await undo(this.#game, id, record)) toast(t("已復原：{headline}", { headline }));
    else toast(t("角色剛剛有新的變動，請看過再復原。"));
  }
}
