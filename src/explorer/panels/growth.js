// How the pattern's count grows with the depth: its formula, recurrence and frequency, and a plot.

import { searchedFor } from "../model/scene.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { copyButton } from "../widgets/copy.js";
import { changeDetector, isOpen, setText, setVisible } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @typedef {object} Series
 * @property {string[]} counts
 * @property {{coefficients: string[], from: number}} recurrence
 * @property {string | null} formula
 * @property {string} generating_function
 * @property {number} growth
 * @property {string | null} frequency
 * @property {number | null} frequency_decimal
 */

const PLOTTED_DEPTHS = 16;
const TOO_MUCH = "Finding this pattern's formula is too much work for the service. Try a smaller pattern.";

/** @param {Series["recurrence"]} recurrence */
function writeRecurrence({ coefficients, from }) {
  const terms = coefficients.flatMap((coefficient, at) => {
    const size = coefficient.replace("-", "");
    return size === "0"
      ? []
      : [`${size === coefficient ? "+" : "−"}\u00a0${size === "1" ? "" : `${size}·`}a(n−${at + 1})`];
  });
  return `a(n) = ${terms.join(" ").replace(/^\+\u00a0/, "") || "0"}, from depth ${from}`;
}

/** @param {Series} series */
function writeFrequency({ frequency, frequency_decimal: limit }) {
  if (limit === null) return "It has no limit";
  if (frequency && !frequency.includes("/")) return `Tends to ${frequency} a cell`;
  const rounded = limit < 1e-4 ? limit.toExponential(2) : limit.toPrecision(frequency ? 3 : 6);
  return `Tends to ${frequency ? `${frequency} ≈` : "about"} ${rounded} a cell`;
}

/**
 * The formula, or else the generating function: as it is shown, and as sympy reads it.
 * @param {Series} series
 */
export function writeFormula({ formula, generating_function: generating, recurrence, growth }) {
  /** @param {string} text */
  const typeset = (text) => text.replaceAll("*", "·").replaceAll("-", "−");
  if (formula === null) {
    const shown = `Grows as ${Number(growth.toPrecision(6))}^n. It is the coefficient of x^n in ${typeset(generating)}`;
    return { shown, copied: `${generating}  # the count at depth n is the coefficient of x^n` };
  }
  const first = recurrence.from - recurrence.coefficients.length;
  if (first === 0) return { shown: typeset(formula), copied: formula };
  return { shown: `${typeset(formula)}, from depth ${first}`, copied: `${formula}  # from depth ${first}` };
}

/**
 * In base 10, of an integer of any length.
 * @param {string} digits
 */
function logarithm(digits) {
  return Math.log10(Number(digits.slice(0, 15))) + Math.max(digits.length - 15, 0);
}

/**
 * @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The counts on a logarithmic scale, with 0 on the axis.
 * @param {string[]} counts @param {number} present The depth to mark.
 */
function plot(counts, present) {
  const [left, right, top, bottom] = [38, 310, 8, 88];
  const heights = counts.map((count) => (count === "0" ? 0 : logarithm(count) + 1));
  const power = Math.max(Math.ceil(Math.max(...heights) - 1), 1);
  /** @type {(depth: number) => number} */
  const x = (depth) => left + ((right - left) * depth) / Math.max(counts.length - 1, 1);
  /** @type {(depth: number) => number} */
  const y = (depth) => bottom - ((bottom - top) * (heights[depth] ?? 0)) / (power + 1);
  return [
    shape("path", { d: `M${left} ${top}V${bottom}H${right}` }),
    shape(
      "text",
      { x: left - 6, y: top + 6, "text-anchor": "end" },
      "10",
      shape("tspan", { dy: -4, "font-size": 8 }, String(power)),
    ),
    shape("text", { x: left - 6, y: bottom + 3, "text-anchor": "end" }, "0"),
    ...counts.flatMap((_, depth) =>
      depth % 4
        ? []
        : [shape("text", { x: x(depth), y: bottom + 14, "text-anchor": "middle" }, depth ? String(depth) : "depth 0")],
    ),
    shape("polyline", { points: counts.map((_, depth) => `${x(depth)},${y(depth)}`).join(" ") }),
    ...counts.map((count, depth) =>
      shape(
        "circle",
        { cx: x(depth), cy: y(depth), r: depth === present ? 4.5 : 2 },
        shape("title", {}, `${count} at depth ${depth}`),
      ),
    ),
  ];
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function growth(page) {
  /** @type {Query<Series>} */
  const query = new Query(page, 150);
  const [copyFormula, hasOtherPlot] = [copyButton("copy-formula"), changeDetector()];
  return (scene) => {
    const { fractal, service, depth } = scene;
    const pattern = isOpen("pattern-panel") && searchedFor(scene);
    const { value, error } = query.ask(pattern && [fractal.key, pattern], async (signal) => {
      const request = requestOf(fractal, "series", {
        depth: Math.min(PLOTTED_DEPTHS, service.maxDepth),
        pattern: searchedFor(scene),
      });
      return (await send(request, signal, TOO_MUCH)).json();
    });
    setText("growth-error", error === document.getElementById("count-error")?.textContent ? "" : error);
    setVisible("growth", !error);
    const formula = value && writeFormula(value);
    setText("formula", formula?.shown ?? "…");
    copyFormula(formula ? () => formula.copied : null);
    setText("recurrence", value ? writeRecurrence(value.recurrence) : "…");
    setText("frequency", value ? writeFrequency(value) : "…");
    if (hasOtherPlot([value?.counts, depth]))
      document.getElementById("plot")?.replaceChildren(...(value ? plot(value.counts, depth) : []));
  };
}
