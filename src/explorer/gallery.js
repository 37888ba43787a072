// Every pattern of one size in the grid, with its count. Clicking one searches for it.

import { changeDetector, create, element, isOpen, onClick, setText, setVisible, shorten } from "./dom.js";
import { field, wholeNumber } from "./field.js";
import { imageOf } from "./fractal.js";
import { Query } from "./query.js";
import { MAX_SIDE } from "./rule.js";
import { requestOf, send } from "./service.js";
import { DEFAULT_STATE } from "./state.js";

/**
 * @import {Page, Scene} from "./state.js"
 * @typedef {{distinct: string, patterns: {rows: string[], count: string}[]}} Census
 */

/** The longer side of a pattern's picture, in CSS pixels. */
const THUMBNAIL = 48;
const MOST_SHOWN = 1536;
const TOO_MUCH = "There are too many patterns of this size for the service. Try a smaller size, or less depth.";

/** @param {string} digits */
const compact = (digits) =>
  digits.length <= 7 ? Number(digits).toLocaleString("en") : `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;

/** @param {Page} page @param {Census["patterns"][number]} pattern @param {Scene} scene */
function tile(page, { rows, count }, { fractal: { names }, colours }) {
  const [height, width] = [rows.length, rows[0]?.length ?? 1];
  const canvas = create("canvas", { height, width });
  const places = Uint8Array.from(rows.join(""), (cell) => names.indexOf(cell));
  canvas.getContext("2d")?.putImageData(imageOf(places, width, [...colours.values()]), 0, 0);
  const cell = Math.min(THUMBNAIL / Math.max(height, width), 16);
  Object.assign(canvas.style, { width: `${Math.max(cell * width, 6)}px`, height: `${Math.max(cell * height, 6)}px` });

  const [value, title] = [rows.join("/"), `${shorten(BigInt(count))} times`];
  const parts = [create("span", { className: "frame" }, canvas), create("span", { textContent: compact(count) })];
  const button = create("button", { type: "button", value, title, ariaLabel: `${value}, ${title}` }, ...parts);
  button.addEventListener("click", () => {
    element("pattern-panel", HTMLDetailsElement).open = true;
    page.update({ pattern: rows.join("\n") });
  });
  return button;
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function gallery(page) {
  /** @type {Query<Census>} */
  const query = new Query(page.refresh, 150);
  const [list, hasOtherTiles] = [element("gallery", HTMLElement), changeDetector()];
  const sizes = /** @type {const} */ (["rows", "columns"]).map((axis) => {
    const show = field(page, `census-${axis}`, (text, { state: { census } }) => ({
      census: { ...census, limit: DEFAULT_STATE.census.limit, [axis]: wholeNumber(text, `The ${axis}`, 1, MAX_SIDE) },
    }));
    return (/** @type {Scene} */ scene) => show(scene, scene.state.census[axis]);
  });
  onClick("more", () => {
    const { census } = page.scene().state;
    page.update({ census: { ...census, limit: 4 * census.limit } });
  });

  return (scene) => {
    const {
      state: { census, typo },
      fractal,
      depth,
      service,
      colours,
      pattern,
    } = scene;
    for (const show of sizes) show(scene);
    const most = Math.min(service.maxPatterns, MOST_SHOWN);
    const fields = { depth, height: census.rows, width: census.columns, limit: Math.min(census.limit, most) };
    const question = isOpen("census-panel") && !typo && [fractal.key, fields];
    const { value, error } = query.ask(question, async (signal) =>
      (await send(requestOf(fractal, "census", fields), signal, TOO_MUCH)).json(),
    );

    setText("census-error", error);
    const [distinct, shown] = [Number(value?.distinct), value?.patterns.length ?? 0];
    const found = `${distinct.toLocaleString("en")} different at depth ${depth}${shown < distinct ? `; these are the ${shown} most frequent` : ""}.`;
    const summary = distinct
      ? `${found} Click one to search for it.`
      : `The grid at depth ${depth} is smaller than that.`;
    setText("distinct", value ? summary : question && !error ? "…" : "");
    setVisible("more", shown < Math.min(distinct, most));
    if (hasOtherTiles([value && question, [...colours]]))
      list.replaceChildren(...(value?.patterns ?? []).map((listed) => tile(page, listed, scene)));
    const searched = pattern.rows.join("/");
    for (const button of list.querySelectorAll("button")) button.ariaPressed = String(button.value === searched);
  };
}
