// A control that is typed into. Whatever it holds is part of the state, right or wrong.

import { element, setText } from "./dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 */

/**
 * Whether `longer` is `shorter` with one more character somewhere.
 * @param {string} longer @param {string} shorter
 */
function hasOneMore(longer, shorter) {
  let same = 0;
  while (same < shorter.length && longer[same] === shorter[same]) same++;
  return longer.length === shorter.length + 1 && longer.slice(same + 1) === shorter.slice(same);
}

/**
 * Lets the arrow keys change a number that has `data-least` and `data-most`. A field of type `number` would do that by
 * itself, but it hides any text that is no number.
 * @param {HTMLInputElement | HTMLTextAreaElement} input @param {KeyboardEvent} event
 */
function stepByArrow(input, event) {
  const { least, most, step = 1 } = input.dataset;
  const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!sign || !least) return;
  event.preventDefault();
  const value = Math.round(Number(input.value) || 0) + sign * Number(step);
  input.value = String(Math.max(Math.min(value, Number(most) || Infinity), Number(least) || 1));
  input.dispatchEvent(new Event("input"));
}

/**
 * @param {Page} page @param {string} id
 * @param {(text: string, scene: Scene) => Partial<State>} change What a text makes of the state.
 * @returns {(text: string, message?: string) => void} Shows the state's text, and what is wrong with it.
 *   With "" for a message it is still being read, and the last message stays so that it does not flicker.
 */
export function field(page, id, change) {
  const input = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (element(id, HTMLElement));
  let [shown, runs, wasDeleting] = ["", 0, false];
  input.addEventListener("focus", () => runs++);
  input.addEventListener("input", () => {
    // Typing on is one step for Undo, and so is deleting on. Anything else could lose a text, so it begins a new step.
    const isDeleting = hasOneMore(shown, input.value);
    if (isDeleting ? !wasDeleting : wasDeleting || !hasOneMore(input.value, shown)) runs++;
    wasDeleting = isDeleting;
    page.update(change(input.value, page.scene()), `${id} ${runs}`);
  });
  input.addEventListener("keydown", (event) => stepByArrow(input, /** @type {KeyboardEvent} */ (event)));
  return (text, message) => {
    if (input.value !== text) input.value = text;
    shown = text;
    if (message === "") return;
    setText(`${id}-error`, message ?? "");
    input.ariaInvalid = String(message !== undefined);
  };
}
