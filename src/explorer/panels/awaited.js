// Wherever answers are held back, says which field they wait for, and leads to it.

import { create, element } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

/** @type {Record<string, string>} */
const NAMES = { n: "the carpet's size", k: "the carpet's size", depth: "the depth", layer: "the layer" };

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function awaitedLines(page) {
  const lead = () => {
    const field = element(page.scene().awaited ?? "canvas", HTMLElement);
    field.closest("details")?.setAttribute("open", "");
    page.refresh();
    field.focus();
    field.scrollIntoView({ block: "center" });
  };
  const lines = [...document.querySelectorAll("p.awaited")].map((line) => {
    const [text, button] = [create("span", {}), create("button", { type: "button", textContent: "Go to it" })];
    button.addEventListener("click", lead);
    line.append(text, button);
    return { line, text };
  });
  return ({ awaited = "", mistakes }) => {
    for (const { line, text } of lines) {
      line.toggleAttribute("hidden", !mistakes.get(awaited));
      const wrong = `This waits for ${NAMES[awaited] ?? "the rule"} to be put right. `;
      text.textContent = awaited === "angle" ? "This curve needs the angle of its turns. " : awaited && wrong;
    }
  };
}
