// A control that is typed into. What it holds is either part of the state, or the state's one typo.

import { element, setText } from "./dom.js";
import { Mistake } from "./rule.js";

/** @import {Page, Scene, State} from "./state.js" */

/**
 * Makes a change, or records why the text that asks for it is refused.
 * @param {Page} page @param {string} control @param {() => Partial<State>} change
 * @param {Partial<State>} [restored] Applies either way, beneath the change.
 */
export function attempt(page, control, change, restored = {}) {
  try {
    page.update({ ...restored, ...change() });
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    page.update({ ...restored, typo: { control, message: error.message } });
  }
}

/**
 * Shows the typo's message if it is this control's, and says whether it is.
 * @param {Scene} scene @param {string} control
 */
export function showTypo({ state: { typo } }, control) {
  setText(`${control}-error`, typo?.control === control ? typo.message : "");
  return typo?.control === control;
}

/**
 * Reads each keystroke into the state, so that nothing on the page lags behind what is typed.
 * @param {Page} page @param {string} id @param {(text: string, scene: Scene) => Partial<State>} read It may throw a Mistake.
 * @returns {(scene: Scene, value: string | number) => void} Shows the state's value.
 */
export function field(page, id, read) {
  const input = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (element(id, HTMLElement));
  let isTyping = false;
  /** @type {string | null} The state's value when the control last agreed with it, however it was spelt there. */
  let agreed = null;
  /** @type {{from: Scene, to: State} | null} What the keystrokes since anything else happened have done. */
  let run = null;
  input.addEventListener("input", () => {
    // On the way to 45 comes 4, which must leave no trace. So each keystroke starts again from before the first.
    const from =
      run?.to === page.scene().state &&
      run.from.state.source.kind === run.to.source.kind &&
      input instanceof HTMLInputElement
        ? run.from
        : page.scene();
    const { source, depth, view, census } = from.state;
    const restored = from === page.scene() ? {} : id.startsWith("census") ? { census } : { source, depth, view };
    isTyping = true;
    attempt(page, id, () => read(input.value, from), restored);
    isTyping = false;
    run = { from, to: page.scene().state };
  });
  for (const end of ["blur", "change"]) input.addEventListener(end, () => (run = null));
  return (scene, value) => {
    const isWrong = showTypo(scene, id);
    input.ariaInvalid = String(isWrong);
    if (!isWrong && !isTyping && agreed !== String(value)) input.value = String(value);
    agreed = isWrong ? null : String(value);
  };
}

/**
 * @param {string} text @param {string} what Begins the message of a Mistake. @param {number} least @param {number} most
 */
export function wholeNumber(text, what, least, most) {
  const digits = text.trim().replace(/,(?=\d{3}\b)/g, "");
  if (/^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most) return Number(digits);
  throw new Mistake(`${what} must be a whole number from ${least} to ${most.toLocaleString("en")}.`);
}
