// The pattern's controls: drawing or typing it, its counts, and its matches in view.

import { Cells, withCell } from "./cells.js";
import { copyOnClick, element, onClick, setText, shorten } from "./dom.js";
import { find, rowsOf } from "./service.js";
import { Task } from "./task.js";

/**
 * @import {Scene} from "./main.js"
 * @import {Picture} from "./picture.js"
 * @import {Window} from "./view.js"
 */

/** The longest side of a pattern that is also shown as buttons. */
const MAX_SKETCH = 9;
/** How many times to ask for more matches to outline. */
const MAX_PAGES = 5;

export class Search {
  #input = element("pattern", HTMLTextAreaElement);
  #sketch = new Cells(element("sketch", HTMLElement), (row, column) => this.#cycle(row, column));
  #task = new Task("pattern", 120);
  /** @type {string[]} */
  #alphabet = [];
  /** @type {{scene: Scene, pattern: string, count: bigint, first: Window | undefined} | null} */
  #inGrid = null;
  /** @type {bigint | null} */
  #inView = null;

  /**
   * @param {Picture} picture
   * @param {number} pageSize The most matches that the service lists at once.
   * @param {{edited: () => void, jump: (match: Window) => void}} page
   */
  constructor(picture, pageSize, page) {
    this.picture = picture;
    this.pageSize = pageSize;
    this.page = page;
    this.#input.addEventListener("input", () => this.#edit(this.#input.value));
    onClick("clear", () => this.#edit(""));
    onClick("jump", () => this.#inGrid?.first && page.jump(this.#inGrid.first));
    copyOnClick("copy-total", () => String(this.#inGrid?.count ?? ""));
    copyOnClick("copy-in-view", () => String(this.#inView ?? ""));
  }

  get pattern() {
    return this.#input.value;
  }

  /**
   * Takes a fractal's symbols. Unless a pattern is given, the present one is rewritten in them.
   * @param {string[]} alphabet @param {string} [pattern]
   */
  setAlphabet(alphabet, pattern) {
    const rewritten = [...this.pattern.replaceAll("x", "X")].map((symbol) => alphabet[this.#alphabet.indexOf(symbol)] ?? symbol).join("");
    this.#alphabet = alphabet;
    const [paper, ink] = alphabet;
    this.#input.placeholder = `${paper}${paper}${paper}\n${paper}${ink}${paper}\n${paper}${paper}${paper}`;
    setText("pattern-help", `Click cells, or type rows of “${paper}” and “${ink}”. A “?” matches either.`);
    this.#showPattern(pattern ?? rewritten);
  }

  /** @param {string} pattern */
  #showPattern(pattern) {
    if (this.#input.value !== pattern) this.#input.value = pattern;
    const rows = rowsOf(pattern);
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    // One spare row and column let the pattern grow by a click.
    const [down = 0, across = 0] = [rows.length, width].map((side) => Math.min(Math.max(side + 1, 4), MAX_SKETCH));
    this.#sketch.container.hidden = Math.max(rows.length, width) > MAX_SKETCH;
    this.#sketch.show(rows, this.#alphabet[1], down, across);
  }

  /** @param {string} pattern */
  #edit(pattern) {
    this.#showPattern(pattern);
    this.page.edited();
  }

  /** @param {number} row @param {number} column */
  #cycle(row, column) {
    const [paper = "", ink = ""] = this.#alphabet;
    const rows = rowsOf(this.pattern);
    const present = rows[row]?.[column];
    this.#edit(withCell(rows, row, column, present === paper ? ink : present === ink ? "?" : present ? paper : ink, paper).join("\n"));
  }

  /** @param {Scene} scene */
  show(scene) {
    const { pattern } = this;
    const { fractal, view } = scene;
    const known = this.#inGrid;
    if (known && (known.scene.fractal !== fractal || known.scene.view.depth !== view.depth || known.pattern !== pattern)) {
      this.#inGrid = null;
      this.picture.outline(scene, []);
    }
    this.#inView = null;
    this.#showCounts(pattern !== "");

    this.#task.start(async (signal) => {
      if (pattern === "") return setText("outlined", "");
      try {
        if (!this.#inGrid) {
          const { count, matches } = await find(fractal.choice, { depth: view.depth, pattern, limit: 1 }, signal);
          signal.throwIfAborted();
          this.#inGrid = { scene, pattern, count, first: matches[0] };
        }
        const { count, matches } = await this.#findInView(scene, pattern, signal);
        signal.throwIfAborted();
        this.#inView = count;
        this.picture.outline(scene, matches);
        setText("outlined", matches.length < count ? `The first ${shorten(BigInt(matches.length))} are outlined.` : "");
      } finally {
        if (!signal.aborted) this.#showCounts(this.#inView !== null);
      }
    });
  }

  /** @param {Scene} scene @param {string} pattern @param {AbortSignal} signal */
  async #findInView({ fractal, camera, view }, pattern, signal) {
    const fields = { depth: view.depth, ...camera.window(view), pattern, limit: this.pageSize };
    const { count, matches } = await find(fractal.choice, fields, signal);
    let from = fields.r1;
    for (let page = 1; page < MAX_PAGES && matches.length < count; page++) {
      // The last row found may be incomplete, so the next page begins with it again.
      const r1 = matches.at(-1)?.r1 ?? from;
      if (r1 === from) break;
      from = r1;
      const next = await find(fractal.choice, { ...fields, r1 }, signal);
      matches.splice(matches.findIndex((match) => match.r1 === r1), Infinity, ...next.matches);
    }
    return { count, matches };
  }

  /** @param {boolean} visible */
  #showCounts(visible) {
    element("counts", HTMLElement).hidden = !visible;
    element("outlined", HTMLElement).hidden = !visible;
    element("jump", HTMLButtonElement).disabled = !this.#inGrid?.first;
    for (const [id, count] of /** @type {const} */ ([["total", this.#inGrid?.count ?? null], ["in-view", this.#inView]])) {
      setText(id, count === null ? "…" : shorten(count));
      element(`copy-${id}`, HTMLButtonElement).disabled = count === null;
    }
  }
}
