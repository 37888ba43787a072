// A small grid of buttons, for drawing a mask or a pattern. It is one tab stop, and arrows move inside it.

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Cells {
  #current = 0;
  #columns = 1;

  /**
   * @param {HTMLElement} container
   * @param {(row: number, column: number) => void} pressed
   */
  constructor(container, pressed) {
    this.container = container;
    container.addEventListener("click", ({ target }) => {
      const index = [...container.children].findIndex((button) => button === target);
      if (index < 0) return;
      this.#current = index;
      pressed(Math.floor(index / this.#columns), index % this.#columns);
    });
    container.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      const index = this.#current + arrow[0] * this.#columns + arrow[1];
      if (container.children[index]) this.#select(index, true);
    });
  }

  /**
   * Shows `rows`, with empty cells around them up to the given size.
   * @param {string[]} rows @param {string | undefined} ink The symbol that is drawn filled.
   * @param {number} height @param {number} width
   */
  show(rows, ink, height, width) {
    const focused = this.container.contains(document.activeElement);
    const [row, column] = [Math.floor(this.#current / this.#columns), this.#current % this.#columns];
    this.#columns = width;
    this.container.style.setProperty("--columns", String(width));
    this.container.replaceChildren(
      ...Array.from({ length: height * width }, (_, index) => {
        const [row, column] = [Math.floor(index / width), index % width];
        const symbol = rows[row]?.[column] ?? "";
        return Object.assign(document.createElement("button"), {
          type: "button",
          textContent: symbol,
          className: symbol === "" ? "spare" : symbol === "?" ? "any" : symbol.toUpperCase() === ink ? "ink" : "",
          ariaLabel: `Row ${row + 1}, column ${column + 1}: ${symbol || "unused"}`,
        });
      }),
    );
    this.#select(Math.min(row, height - 1) * width + Math.min(column, width - 1), focused);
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
 * `rows` with one cell changed. New cells that this needs are `filler`.
 * @param {string[]} rows @param {number} row @param {number} column @param {string} symbol @param {string} filler
 */
export function withCell(rows, row, column, symbol, filler) {
  const width = Math.max(column + 1, ...rows.map((text) => text.length));
  return Array.from({ length: Math.max(rows.length, row + 1) }, (_, at) => {
    const text = (rows[at] ?? "").padEnd(width, filler);
    return at === row ? text.slice(0, column) + symbol + text.slice(column + 1) : text;
  });
}
