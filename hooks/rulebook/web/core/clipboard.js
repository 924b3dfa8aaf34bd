import { t } from "./text.js";
import { toast } from "./toast.js";

/** Copies text and says so. Where the browser refuses, the reader gets it to copy by hand. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("已複製"));
  } catch {
    prompt(t("請手動複製："), text);
  }
}
