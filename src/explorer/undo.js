// Takes back changes to the fractal and the pattern, and makes them again.

import { onClick, setEnabled } from "./dom.js";

/**
 * @import {Page, Scene, State} from "./state.js"
 * @typedef {Pick<State, "source" | "view" | "pattern">} Step
 */

const MOST_STEPS = 500;

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void} Notes each change as it is shown.
 */
export function undoer(page) {
  /** @type {Step[]} */
  const past = [];
  /** @type {Step[]} */
  const future = [];
  /** @type {Step | null} */
  let present = null;
  /** @type {Element | null} The field that made the last change. One visit to a field is one step. */
  let typedIn = null;

  /** @type {(from: Step[], to: Step[]) => void} */
  const travel = (from, to) => {
    const step = from.pop();
    if (!step || !present) return;
    to.push(present);
    const view = step.source === present.source ? present.view : step.view;
    [present, typedIn] = [step, null];
    page.update({ ...step, view });
  };
  onClick("undo", () => travel(past, future));
  onClick("redo", () => travel(future, past));
  addEventListener("focusin", () => (typedIn = null));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || keepsOwnHistory(document.activeElement))
      return;
    event.preventDefault();
    if (event.shiftKey) travel(future, past);
    else travel(past, future);
  });

  return ({ state: { source, view, pattern } }) => {
    const isOtherSource = source !== present?.source && JSON.stringify(source) !== JSON.stringify(present?.source);
    if (present && (isOtherSource || pattern !== present.pattern)) {
      if (typedIn === null || typedIn !== document.activeElement) past.push(present);
      past.splice(0, past.length - MOST_STEPS);
      future.length = 0;
      typedIn = isField(document.activeElement) ? document.activeElement : null;
    }
    present = { source, view, pattern };
    setEnabled("undo", past.length > 0);
    setEnabled("redo", future.length > 0);
  };
}

/** @param {Element | null} control */
const isField = (control) => control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement;
/** @param {Element | null} control */
const keepsOwnHistory = (control) => isField(control) && !control?.closest(".symbol");
