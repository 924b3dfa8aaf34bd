// Back closes whatever covers the page, so opening one adds an entry to the history.
// Closing it by hand leaves that entry: `history.back()` takes effect later, and could undo the
// reader's next step. The next overlay or link reuses the entry, and Back passes over it.
import { addOverlayEntry, onLeavingOverlayEntry } from "./history.js";

/** The `close` of each overlay that is open. */
const open = new Set();

/**
 * Makes Back call `close`. Returns a function to call with true when the overlay opens, and with
 * false when it closes by any means. `signal` is the page's.
 */
export function closesOnBack(close, signal) {
  signal.addEventListener("abort", () => open.delete(close));
  return (isOpen) => {
    if (!isOpen) return void open.delete(close);
    open.add(close);
    addOverlayEntry();
  };
}

onLeavingOverlayEntry(() => {
  if (!open.size) history.back();
  for (const close of open) close();
  open.clear();
});
