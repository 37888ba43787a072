// Takes back changes to the fractal and the pattern, and makes them again.
// A draft is no step. If it is newer than the last step, Undo clears it alone, and Redo puts it back.

import { draftsUnder, shownDrafts, withoutDraft } from "../model/drafts.js";
import { onClick, setEnabled } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Draft} from "../model/drafts.js"
 * @import {Scene, State} from "../model/state.js"
 * @typedef {Pick<State, "source" | "view" | "density" | "pattern">} Step
 */

const MOST_STEPS = 500;

/** @type {(one: Step, other: Step) => boolean} */
const areAlike = (one, other) =>
  one.pattern === other.pattern &&
  (one.source === other.source || JSON.stringify(one.source) === JSON.stringify(other.source));
/** @param {Draft} draft */
const keyOf = ({ control, text }) => `${control} ${text}`;

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void} Notes each change as it is shown.
 */
export function undoer(page) {
  /** @type {Step[]} */
  const past = [];
  /** @type {(Step | Draft)[]} */
  let future = [];
  /** @type {Step | null} */
  let present = null;
  /** @type {{field: Element, future: (Step | Draft)[]} | null} One visit to a field is one step. */
  let visit = null;
  /** @type {Map<string, Step | undefined>} For each draft, the last step when it was typed. */
  let typedAfter = new Map();

  /** @param {Step} step @param {Step} from */
  const go = (step, from) => {
    const { view, density } = step.source === from.source ? from : step;
    [present, visit] = [step, null];
    const drafts = draftsUnder(page.scene().state, step.source.kind);
    page.update({ ...step, view, density: from.density && (density ?? from.density), drafts });
  };
  const undo = () => {
    const { state } = page.scene();
    const slip = shownDrafts(state).findLast((draft) => typedAfter.get(keyOf(draft)) === past.at(-1));
    const step = slip ?? past.pop();
    if (!step || !present) return;
    future.push(slip ?? present);
    if ("control" in step) page.update({ drafts: withoutDraft(state, step.control) });
    else go(step, present);
  };
  const redo = () => {
    const [{ state }, step] = [page.scene(), future.pop()];
    if (!step || !present) return;
    if ("control" in step) return page.update({ drafts: [...withoutDraft(state, step.control), step] });
    past.push(present);
    go(step, present);
  };
  onClick("undo", undo);
  onClick("redo", redo);
  listenForKeys(undo, redo);
  addEventListener("focusin", () => (visit = null));

  /** @param {Step} from @param {Step} to */
  const note = (from, to) => {
    const [field, last] = [document.activeElement, past.at(-1)];
    if (visit?.field !== field) {
      past.push(from);
      past.splice(0, past.length - MOST_STEPS);
      visit = field?.matches("input, textarea") ? { field, future } : null;
      future = [];
    } else if (last && areAlike(last, to)) {
      // The visit has come to nothing, as when 7 goes on to be a refused 70.
      past.pop();
      [future, visit] = [visit.future, null];
    }
  };
  return ({ state }) => {
    const step = { source: state.source, view: state.view, density: state.density, pattern: state.pattern };
    if (present && !areAlike(present, step)) note(present, step);
    present = step;
    const known = state.drafts.map(keyOf).map((key) => /** @type {const} */ ([key, typedAfter.has(key)]));
    typedAfter = new Map(known.map(([key, isKnown]) => [key, isKnown ? typedAfter.get(key) : past.at(-1)]));
    setEnabled("undo", past.length > 0 || shownDrafts(state).some((draft) => !typedAfter.get(keyOf(draft))));
    setEnabled("redo", future.length > 0);
  };
}

/**
 * A field marked `data-own-history` is left to the browser, which undoes typing in smaller steps.
 * @param {() => void} undo @param {() => void} redo
 */
function listenForKeys(undo, redo) {
  /** @type {EventTarget | null} */
  let pressedIn = null;
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isUndoKey = !event.altKey && (key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey);
    pressedIn = isUndoKey ? event.target : null;
    if (!isUndoKey || document.activeElement?.matches("[data-own-history]")) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  addEventListener("keyup", () => (pressedIn = null));
  // The browser's one history would otherwise run on from that field into the others.
  addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history") && pressedIn && event.target !== pressedIn) event.preventDefault();
  });
}
