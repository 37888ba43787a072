// A small grid of buttons, for drawing a block, a start or a pattern. It is one tab stop, and arrows move inside it.

import { luminance } from "../model/colours.js";
import { visible } from "../model/rule.js";
import { changeDetector, create } from "./dom.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** The longest side of a grid that is shown as buttons. A larger one is edited as text. */
export const MAX_BUTTONS = 12;

export class Cells {
  #current = 0;
  #columns = 1;
  #hasChanged = changeDetector();

  /**
   * @param {HTMLElement} container
   * @param {(row: number, column: number, typed?: string) => void} pressed
   */
  constructor(container, pressed) {
    this.container = container;
    /** @param {string} [typed] */
    const press = (typed) => pressed(Math.floor(this.#current / this.#columns), this.#current % this.#columns, typed);
    container.addEventListener("click", ({ target }) => {
      const index = [...container.children].findIndex((button) => button === target);
      if (index < 0) return;
      this.#select(index, false);
      press();
    });
    container.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (/^\S$/.test(event.key)) press(event.key);
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const index = this.#current + arrow[0] * this.#columns + arrow[1];
      if (container.children[index]) this.#select(index, true);
    });
  }

  /**
   * Shows `rows`, with empty cells around them up to `size`. A solid is not shown.
   * @param {string[]} rows @param {Map<string, string>} colours @param {{rows: number, columns: number}} size
   */
  show(rows, colours, size) {
    this.container.hidden = Math.max(size.rows, size.columns) > MAX_BUTTONS || size.columns === 0 || rows.includes("");
    if (this.container.hidden || !this.#hasChanged([rows, [...colours], size])) return;
    const focused = this.container.contains(document.activeElement);
    const [row, column] = [Math.floor(this.#current / this.#columns), this.#current % this.#columns];
    this.#columns = size.columns;
    this.container.style.setProperty("--columns", String(size.columns));
    this.container.replaceChildren(
      ...Array.from({ length: size.rows * size.columns }, (_, index) => {
        const [row, column] = [Math.floor(index / size.columns), index % size.columns];
        const symbol = rows[row]?.[column] ?? "";
        const [className, colour] = [symbol === "" ? "spare" : symbol === "?" ? "any" : "", colours.get(symbol)];
        const button = create("button", {
          type: "button",
          textContent: visible(symbol),
          className,
          ariaLabel: `Row ${row + 1}, column ${column + 1}: ${symbol.replace(" ", "space") || "unused"}`,
        });
        if (colour)
          Object.assign(button.style, { background: colour, color: luminance(colour) > 0.25 ? "#000" : "#fff" });
        return button;
      }),
    );
    this.#select(Math.min(row, size.rows - 1) * size.columns + Math.min(column, size.columns - 1), focused);
  }

  /** @param {number} selected @param {boolean} focus */
  #select(selected, focus) {
    this.#current = selected;
    this.container.querySelectorAll("button").forEach((button, index) => {
      button.tabIndex = index === selected ? 0 : -1;
      if (focus && index === selected) button.focus();
    });
  }
}

/**
 * What a press makes of a cell: the symbol typed, or else the one after its present one.
 * @param {string[]} symbols @param {string | undefined} present @param {string | undefined} typed
 */
export function nextSymbol(symbols, present, typed) {
  if (typed === undefined) return symbols[(symbols.indexOf(present ?? "") + 1) % symbols.length];
  return [typed, typed.toUpperCase(), typed.toLowerCase()].find((symbol) => symbols.includes(symbol));
}
