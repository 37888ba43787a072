// The controls that choose a fractal.

import { Cells, withCell } from "./cells.js";
import { element } from "./dom.js";
import { DEFAULT_CHOICE } from "./link.js";

/** @import {Choice, Preset} from "./service.js" */

const MASK_SIDES = ["2", "3", "4", "5", "6", "7", "8"];

/**
 * A `k` near the present one that suits a new `n`, since n − k must stay even.
 * @param {string} n @param {string} k
 */
function suitableK(n, k) {
  const [side, centre] = [Number(n), Number(k)];
  if (!Number.isInteger(side) || !Number.isInteger(centre) || side < 3 || centre < 1) return k;
  const lower = Math.min(centre - Math.abs((side - centre) % 2), side - 2);
  return String(lower || 2);
}

export class Chooser {
  #choice = DEFAULT_CHOICE;
  #fields = {
    fractal: element("fractal", HTMLSelectElement),
    n: element("n", HTMLInputElement),
    k: element("k", HTMLInputElement),
  };
  #side = element("mask-side", HTMLSelectElement);
  #mask;

  /** @param {Preset[]} presets @param {(choice: Choice) => void} chosen */
  constructor(presets, chosen) {
    /** @param {Partial<Choice>} change */
    const choose = (change) => {
      this.show({ ...this.#choice, ...change });
      chosen(this.#choice);
    };
    element("presets", HTMLOptGroupElement).append(...presets.map(({ name }) => new Option(name)));
    for (const [name, field] of Object.entries(this.#fields)) {
      field.addEventListener("change", () =>
        choose({ [name]: field.value, ...(name === "n" && { k: suitableK(field.value, this.#choice.k) }) }),
      );
    }

    this.#mask = new Cells(element("mask", HTMLElement), (row, column) => {
      const rows = this.#choice.mask.split("/");
      choose({ mask: withCell(rows, row, column, rows[row]?.[column] === "X" ? "." : "X", "X").join("/") });
    });
    this.#side.append(...MASK_SIDES.map((side) => new Option(side)));
    this.#side.addEventListener("change", () => {
      const [rows, side] = [this.#choice.mask.split("/"), Number(this.#side.value)];
      choose({ mask: Array.from({ length: side }, (_, at) => (rows[at] ?? "").padEnd(side, "X").slice(0, side)).join("/") });
    });
  }

  /** @param {Choice} choice */
  show(choice) {
    this.#choice = choice;
    this.#fields.fractal.value = choice.fractal;
    this.#fields.n.value = /^-?\d+(\.\d+)?$/.test(choice.n) ? choice.n : "";
    this.#fields.k.value = /^-?\d+(\.\d+)?$/.test(choice.k) ? choice.k : "";
    this.#fields.k.min = Number(choice.n) % 2 ? "1" : "2";
    this.#fields.k.max = String(Number(choice.n) - 2);
    for (const id of ["n-label", "k-label"]) element(id, HTMLElement).hidden = choice.fractal !== "carpet";
    element("mask-controls", HTMLElement).hidden = choice.fractal !== "mask";
    const rows = choice.mask.split("/");
    this.#side.value = String(rows.length);
    this.#mask.show(rows, "X", rows.length, rows.length);
  }
}
