// Takes back changes to the fractal and the pattern, and makes them again.
// A draft is no step. If it is newer than the last step, Undo clears it alone, and Redo puts it back.

import { draftOf, draftsUnder, shownDrafts, withoutDraft } from "../model/drafts.js";
import { fractalOf } from "../model/fractal.js";
import { onClick, setEnabled } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Draft} from "../model/drafts.js"
 * @import {Scene, State} from "../model/state.js"
 * @typedef {Pick<State, "source" | "view" | "density" | "pattern" | "drafts">} Snapshot
 * @typedef {Snapshot & {swept: Draft[]}} Step
 *   One side of a change, with any rule's text that the change took away by replacing its rule.
 */

const MOST_STEPS = 500;

/** @type {(one: Snapshot, other: Snapshot) => boolean} */
const areAlike = (one, other) =>
  one.pattern === other.pattern &&
  (one.source === other.source || JSON.stringify(one.source) === JSON.stringify(other.source));
/** @param {Draft} draft */
const keyOf = ({ control, text }) => `${control} ${text}`;

/** @param {Snapshot} from @param {Snapshot} to */
const sweptBetween = (from, to) =>
  from.drafts.filter(
    (draft) => draft.control === "rule-text" && !draft.isUnread && !to.drafts.map(keyOf).includes(keyOf(draft)),
  );

/**
 * The change that goes to a step from the scene.
 * @param {Step} step @param {Scene} scene @param {boolean} isUndo
 * @returns {Snapshot}
 */
function changeTo({ source, view, density, pattern, swept }, { state, service }, isUndo) {
  // Drafts go with an edit, and wait where they are if the step only chose another fractal.
  const drafts = source.own === state.source.own ? state.drafts : draftsUnder(state, source.kind);
  const isDensityKept = state.density === null || fractalOf(source, service.presets).names.includes(state.density);
  return {
    source,
    pattern,
    view: source === state.source ? state.view : view,
    density: isDensityKept ? state.density : (density ?? state.density),
    drafts: isUndo ? [...swept, ...drafts] : drafts.filter((draft) => !swept.includes(draft)),
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void} Notes each change as it is shown.
 */
export function undoer(page) {
  /** @type {Step[]} */
  const past = [];
  /** @type {(Step | Draft)[]} */
  let future = [];
  /** @type {Snapshot | null} */
  let present = null;
  /** @type {{field: Element, future: (Step | Draft)[]} | null} One visit to a field is one step. */
  let visit = null;
  /** @type {Map<string, Step | undefined>} For each draft, the last step when it was typed. */
  let typedAfter = new Map();

  /** @param {Step} step @param {boolean} isUndo */
  const go = (step, isUndo) => {
    (isUndo ? future : past).push({ ...page.scene().state, swept: step.swept });
    [present, visit] = [step, null];
    page.update(changeTo(step, page.scene(), isUndo));
  };
  const undo = () => {
    const { state } = page.scene();
    const slip = shownDrafts(state).findLast((draft) => typedAfter.get(keyOf(draft)) === past.at(-1));
    const step = slip ? null : past.pop();
    if (step) go(step, true);
    if (!slip) return;
    future.push(slip);
    page.update({ drafts: withoutDraft(state, slip.control) });
  };
  const redo = () => {
    const step = future.pop();
    if (step && "control" in step) page.update({ drafts: [...page.scene().state.drafts, step] });
    else if (step) go(step, false);
  };
  onClick("undo", undo);
  onClick("redo", redo);
  listenForKeys(undo, redo);
  addEventListener("focusin", () => (visit = null));

  /** @param {Snapshot} from @param {Snapshot} to */
  const note = (from, to) => {
    const [field, last] = [document.activeElement, past.at(-1)];
    if (visit?.field !== field) {
      past.push({ ...from, swept: sweptBetween(from, to) });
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
    if (present && !areAlike(present, state)) note(present, state);
    present = state;
    // Redo must not put a draft over a newer one.
    future = future.filter((step) => !("control" in step && draftOf(state, step.control)));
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
