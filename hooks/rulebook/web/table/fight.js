// The fight: a row for each creature, whose turn it is, and the log.
import { button, element, paragraph } from "../core/dom.js";
import { closesOnBack } from "../core/overlay.js";
import { pageScript } from "../core/site.js";
import { t } from "../core/text.js";
import { python } from "../runtime/python.js";
import { isSame, shelves } from "../stored/records.js";
import { onSavedChange, savedRulings } from "../stored/saved.js";
import { ActionDialog } from "./action-dialog.js";
import { fightOf, fightRequest, isOn } from "./creatures.js";
import { FoeDialog, initiativeDialog, quickDialog } from "./fight-dialogs.js";
import { onAction, partsOf, setMarkup } from "./parts.js";
import { headlineOf, notRecorded, summaryOf, undoAndSay, workingOf } from "./reports.js";
import { askOfFight } from "./requests.js";
import { fightStep, undoableSteps } from "./steps.js";
import { once } from "./taps.js";

const IN_A_RUN = { repeatable: true };

export class FightView {
  #root;
  #part;
  #game;
  #rows = [];
  /** The request that is drawn, or is being drawn. */
  #drawn = null;
  #hasNews = false;

  /** `onChoose(id)` shows a creature's own panel. */
  constructor(root, onChoose, signal) {
    this.#root = root;
    const part = (this.#part = partsOf(root));
    const game = (this.#game = root.dataset.fight);
    const act = (request) => fightStep(game, request).then(() => (this.#hasNews = true));
    const attempt = (request) => act(request).catch((error) => this.#refuse(error));
    const actions = new Map(
      [...root.querySelectorAll("[data-act]")].map((dialog) => [
        dialog.dataset.act,
        new ActionDialog(dialog, game, act),
      ]),
    );
    const openInitiative = initiativeDialog(part("initiative"), act);
    const taps = {
      choose: (row) => onChoose(row.id),
      health: quickDialog(part("quick"), game, attempt, () => (this.#hasNews = true)),
      initiative: (row) => openInitiative(this.#rows, row),
      act: (row, name) => actions.get(name).open(this.#rows, row),
    };
    root.addEventListener("click", ({ target }) => {
      const { tap, name } = target.closest("[data-tap]")?.dataset ?? {};
      const id = target.closest("[data-row]")?.dataset.row;
      taps[tap]?.(this.#rows.find((row) => row.id === id) ?? null, name);
    });
    this.foes = new FoeDialog(part("foe"), game);
    const everyone = () => Object.fromEntries(this.#rows.map(({ id }) => [id, ""]));
    const onward = () =>
      fightOf(game).turns.round ? { action: "next" } : { action: "initiative", inputs: everyone() };
    const join = ({ target }) => attempt({ action: "join", actor: target.value });
    onAction(root, {
      foe: () => {
        python.start();
        this.foes.add(act);
      },
      next: (event) => once(event, () => attempt(onward()), IN_A_RUN),
      end: (event) => once(event, () => attempt({ action: "end" })),
      join: (event) => once(event, () => join(event)),
      undo: (event) => once(event, () => this.#undo(event.target.closest("button")), IN_A_RUN),
    });
    for (const dialog of root.querySelectorAll("dialog")) {
      const tell = closesOnBack(() => dialog.close(), signal);
      for (const type of ["rb-open", "close"])
        dialog.addEventListener(type, () => tell(dialog.open));
    }
    part("log").addEventListener("toggle", () => this.#drawLog());
    onSavedChange(() => this.draw(), signal);
    this.draw();
  }

  #undo({ value }) {
    const entry = fightOf(this.#game).log.find(({ step }) => step === value);
    return entry && undoAndSay(this.#game, entry);
  }

  #refuse(error) {
    this.#part("refusal").textContent = notRecorded(error);
  }

  /** Call it with `anew` after a fault. */
  async draw(anew = false) {
    const request = fightRequest(this.#game);
    const wanted = [request, savedRulings(this.#game)];
    this.#drawLog();
    this.#drawBench(request);
    if (!anew && isSame(wanted, this.#drawn)) return this.#showNews();
    this.#drawn = wanted;
    this.#root.dataset.state = "busy";
    const isEmpty = !Object.keys(request.members).length;
    const view = isEmpty
      ? { rows: [], rows_html: "" }
      : await askOfFight(this.#game, { ...request, action: "show" }).catch(() => null);
    if (wanted !== this.#drawn) return;
    // Figures from before the change must not pass for current ones.
    this.#drawRows(view ?? { rows: [], rows_html: "" });
    this.#drawTurn(request);
    this.#root.dataset.state = view ? "ready" : "error";
    this.#showNews();
  }

  #drawRows({ rows, rows_html }) {
    const list = this.#part("rows");
    const focused = list.contains(document.activeElement) && document.activeElement;
    const [id, tap] = [focused?.closest?.("[data-row]").dataset.row, focused?.dataset?.tap];
    this.#rows = rows;
    setMarkup(list, rows_html);
    const row = [...list.children].find(({ dataset }) => id && dataset.row === id);
    row?.querySelector(`[data-tap="${tap}"]`)?.focus({ preventScroll: true });
  }

  #drawTurn({ turns, members }) {
    const { round, turn } = turns;
    const name = members[turn]?.name;
    const now = name ? t("第 {round} 輪｜{name}", { round, name }) : t("第 {round} 輪", { round });
    const control = (action) => this.#root.querySelector(`[data-action="${action}"]`);
    this.#part("turn").textContent = round ? now : t("還沒開戰");
    this.#part("refusal").replaceChildren();
    for (const place of this.#root.querySelectorAll("[data-needs-rows]")) {
      place.hidden = !this.#rows.length;
    }
    control("next").textContent = round ? t("下一位") : t("擲先攻");
    control("end").hidden = !isOn(fightOf(this.#game));
  }

  #drawBench({ turns }) {
    const waiting = shelves(this.#game)
      .characters.entries()
      .filter(([id]) => turns.absent.includes(id));
    const join = ([value, { name }]) =>
      element(
        "button",
        { type: "button", "data-action": "join", value },
        t("{name}上場", { name }),
      );
    this.#part("bench").replaceChildren(...waiting.map(join));
  }

  #drawLog() {
    const { log } = fightOf(this.#game);
    const [latest] = log;
    const undoable = undoableSteps(this.#game);
    this.#part("latest").hidden = this.#part("log").hidden = !latest;
    const undo = this.#part("latest").querySelector("button");
    undo.value = latest?.step ?? "";
    undo.hidden = !undoable.has(latest?.step);
    const summary = latest ? summaryOf(latest) : [];
    // Drawing the same words again would have a screen reader repeat them.
    if (summary.map((line) => line.textContent).join("") !== this.#part("report").textContent) {
      this.#part("report").replaceChildren(...summary);
    }
    this.#part("working").replaceChildren(...(latest ? [workingOf(latest)] : []));
    const item = (entry) => {
      const label = { "data-action": "undo", value: entry.step };
      const { warnings } = entry.report[pageScript()];
      return element(
        "li",
        {},
        ...(undoable.has(entry.step) ? [button(t("復原"), null, label)] : []),
        element("strong", {}, headlineOf(entry)),
        ...warnings.map((warning) => paragraph(warning)),
        workingOf(entry),
      );
    };
    this.#part("entries").replaceChildren(...(this.#part("log").open ? log.map(item) : []));
  }

  /** After this reader's own step, brings the rows into view, and at least the current one. */
  #showNews() {
    if (!this.#hasNews || this.#root.dataset.state === "busy") return;
    this.#hasNews = false;
    if (this.#part("rows").getBoundingClientRect().bottom > innerHeight * 0.7) {
      const top = this.#root.getBoundingClientRect().top;
      if (top > 0) this.#root.scrollIntoView();
    }
    this.#part("rows").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}
