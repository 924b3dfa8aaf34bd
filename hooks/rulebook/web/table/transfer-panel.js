// Export and import: by file, and by the share sheet or plain text where a browser has no files.
import { copyText } from "../core/clipboard.js";
import { button, element } from "../core/dom.js";
import { t } from "../core/text.js";
import { exclusively } from "../stored/storage.js";
import { compared, merge } from "./merging.js";
import { downloadJson, partsOf } from "./parts.js";
import { checkedFile, exported } from "./transfer.js";

const actions = (...buttons) => element("div", { class: "rb-actions" }, ...buttons);
const textBox = (label, readonly) =>
  element("textarea", { "aria-label": label, readonly, rows: 4, spellcheck: "false" });

export class TransferPanel {
  /** Called after an import, with the id of the file's first character if it had any. */
  onImported;
  #game;
  #say;

  /** `say(text, isError, ...elements)` shows a message. */
  constructor(root, game, say) {
    this.#game = game;
    this.#say = say;
    partsOf(root)("file").addEventListener("change", ({ target }) => {
      const [file] = target.files;
      // Or choosing the same file again would do nothing.
      target.value = "";
      if (file) this.#import(file);
    });
  }

  /** A page cannot tell whether a download worked, so the other ways are always offered. */
  export() {
    const content = exported(this.#game);
    const name = `${this.#game}-characters.json`;
    downloadJson(name, content);
    const box = textBox(t("匯出的文字"), true);
    const text = (box.value = JSON.stringify(content));
    box.addEventListener("focus", () => box.select());
    const buttons = [button(t("複製文字"), () => copyText(text))];
    if (navigator.share) buttons.push(button(t("分享"), () => share(name, text)));
    const advice = t(
      "已匯出角色、戰鬥和裁定。微信、QQ、LINE 裡無法下載檔案：請改用分享，或把這段文字複製起來，之後用「貼上文字匯入」。",
    );
    this.#say(advice, false, box, actions(...buttons));
  }

  offerPaste() {
    const box = textBox(t("匯出的文字"), false);
    const take = button(t("匯入"), () => this.#import(new Blob([box.value])), {
      class: "rb-primary",
    });
    this.#say(t("貼上匯出時複製的整段文字。"), false, box, actions(take));
    box.focus();
  }

  async #import(blob) {
    this.#say(t("正在檢查檔案…"));
    try {
      const file = await compared(this.#game, await checkedFile(this.#game, blob));
      if (file.clashes.length) this.#ask(file);
      else await this.#merge(file, false);
    } catch ({ message }) {
      this.#say(t("沒有匯入，現有的角色都沒有更動。{message}", { message }), true);
    }
  }

  #ask(file) {
    const question = t("檔案和這裡的{things}不一樣。要用哪一份？", {
      things: file.clashes.join("、"),
    });
    const choices = actions(
      button(t("用檔案更新"), () => this.#merge(file, true), { class: "rb-primary" }),
      button(t("保留現有的，角色另存一份"), () => this.#merge(file, false)),
      button(t("取消"), () => this.#say()),
    );
    this.#say(question, false, choices);
    choices.scrollIntoView({ block: "nearest" });
  }

  async #merge(file, replaces) {
    // The choices go at once, so that a double tap merges once.
    this.#say();
    const done = await exclusively(() => merge(this.#game, file, replaces));
    this.onImported(done.ids[0]);
    const said = [
      t("已匯入 {added} 名角色。", done),
      done.updated ? t("更新了 {updated} 名，可以在各自的紀錄裡復原。", done) : "",
      done.skipped ? t("有 {skipped} 名和現有的角色完全相同，已略過。", done) : "",
      done.hasFight ? t("戰鬥也接上了。") : "",
      Object.keys(file.rulings).length && (replaces || !file.clashes.length)
        ? t("裁定已套用。")
        : "",
    ];
    this.#say(said.join(""));
  }
}

/** Share sheets take a text file where they refuse JSON, and some take only text. */
function share(name, text) {
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  // Closing the sheet rejects too, and the text is still there to copy.
  navigator.share(navigator.canShare?.({ files }) ? { files } : { text }).catch(() => {});
}
