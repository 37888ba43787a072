// The buttons and keys for Undo and Redo. They serve every field, in place of the browser's own history of typing.

import { onClick, setEnabled } from "../widgets/dom.js";

/** @import {Page} from "../main.js" */

/**
 * @param {Page} page
 * @returns {() => void}
 */
export function undoer(page) {
  onClick("undo", () => page.travel(-1));
  onClick("redo", () => page.travel(1));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isUndoKey = !event.altKey && (key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey);
    if (!isUndoKey) return;
    event.preventDefault();
    page.travel(key === "y" || event.shiftKey ? 1 : -1);
  });
  // A menu or a shake of the phone asks in this way.
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    page.travel(event.inputType === "historyRedo" ? 1 : -1);
  });
  return () => {
    setEnabled("undo", page.timeline.canMove(-1));
    setEnabled("redo", page.timeline.canMove(1));
  };
}
