import { isHosted } from "../core/site.js";
import { t } from "../core/text.js";

/** Returns what the reader is told about a kind of trouble. */
export function explain(kind) {
  if (!isHosted && (kind === "missing" || kind === "damaged")) {
    return t("離線版的檔案不齊全或已損壞。請重新解壓縮整個壓縮檔，再試一次。");
  }
  return {
    unsupported: t(
      "這個瀏覽器太舊，或關閉了 WebAssembly，無法計算；規則仍可閱讀和搜尋。iPhone 和 iPad 要把系統更新到 iOS 16.4 以上（Mac 是 Safari 16.4），其他裝置請更新瀏覽器。",
    ),
    local: t("這是網站版，直接開啟檔案時無法計算。請改用離線版，或透過網址開啟。"),
    lull: t("網路暫時沒有回應，仍在等待計算程式下載。可以繼續等，也可以重試。"),
    network: t("計算程式下載失敗。請檢查網路，再試一次。"),
    missing: t("找不到計算程式的檔案。請再試一次；如果網站剛更新過，請重新整理頁面。"),
    damaged: t("計算程式的檔案不完整或版本不符。請再試一次，或重新整理頁面。"),
    silent: t("計算程式太久沒有回應，已經停止。請再試一次，或把數字改小一些。"),
    crashed: t("計算程式出了問題，已經停止。請再試一次。"),
  }[kind];
}

/** An error whose message is for the reader. */
export class Fault extends Error {
  constructor(kind, cause) {
    super(explain(kind), { cause });
    this.kind = kind;
  }
}
