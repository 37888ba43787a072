// Every pattern of one size in the grid, with its count. Clicking one searches for it.

import { toPattern } from "../model/pattern.js";
import { DEFAULT_STATE } from "../model/state.js";
import { MAX_SIDE, Mistake, attempt, shorten, wholeNumber } from "../model/values.js";
import { Failure, requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { imageOf } from "../stage/images.js";
import { changeDetector, create, element, isOpen, onClick, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";
import { ignoreRepeatedClicks, scrollControls } from "../widgets/steady.js";

/**
 * @import {Page} from "../main.js"
 * @import {Size} from "../model/grid.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 * @typedef {{rows: string[], count: string}} Listed
 * @typedef {{subject: string, distinct: number, patterns: Listed[]}} Census
 *   Two of one subject differ only in how far their lists go.
 */

/** The longer side of a pattern's picture, in CSS pixels. */
const THUMBNAIL = 48;
/** The most tiles that one press of "Show more" adds. */
const MOST_ADDED = 1536;
const AXES = /** @type {const} */ (["layers", "rows", "columns"]);

/** @param {string} digits */
function compact(digits) {
  if (digits.length <= 9) return Number(digits).toLocaleString("en");
  const [leading, carry] = Number(`${digits[0]}.${digits.slice(1, 15)}`)
    .toExponential(2)
    .split("e");
  return `≈${leading}e${digits.length - 1 + Number(carry)}`;
}

/** @param {Listed} pattern @param {Scene} scene */
function tile({ rows, count }, { fractal: { names }, colours }) {
  const [height, width] = [rows.length, rows[0]?.length ?? 1];
  const canvas = create("canvas", { height, width });
  // The empty row between a solid's layers has no colour.
  const places = Uint8Array.from(rows.map((row) => row.padEnd(width, "/")).join(""), (cell) => names.indexOf(cell));
  canvas.getContext("2d")?.putImageData(imageOf(places, width, [...colours.values()]), 0, 0);
  const cell = Math.min(THUMBNAIL / Math.max(height, width), 16);
  Object.assign(canvas.style, { width: `${Math.max(cell * width, 6)}px`, height: `${Math.max(cell * height, 6)}px` });

  const [value, title] = [rows.join("/"), `${shorten(BigInt(count))} times`];
  const parts = [create("span", { className: "frame" }, canvas), create("span", { textContent: compact(count) })];
  return create("button", { type: "button", value, title, ariaLabel: `${value}, ${title}` }, ...parts);
}

/**
 * Says which change on the page would do, from the fields with which the service would answer.
 * @param {Size} size @param {number} listed How many patterns were asked for.
 * @returns {(advice: Record<string, string | undefined>) => string}
 */
const tooMuch = (size, listed) => (advice) => {
  if (advice.depth) return `The grid is too deep for patterns of this size. Depth ${advice.depth} would do.`;
  const sides = { layers: advice.layers, rows: advice.height, columns: advice.width };
  const long = AXES.filter((axis) => size[axis] > 1);
  // Smaller patterns are hardly more in number, so it is enough that their cells are fewer in the same proportion.
  const shrink = (Number(advice.limit) / listed) ** (1 / long.length);
  for (const axis of advice.limit ? long : []) sides[axis] = String(Math.max(Math.floor(size[axis] * shrink), 1));
  const changes = AXES.flatMap((axis) => (sides[axis] ? `${sides[axis]} ${axis}` : []));
  const what = advice.limit ? "to list them all" : "for the service";
  return `There are too many patterns of this size ${what}. Try ${changes.join(" and ") || "a smaller size, or less depth"}.`;
};

/**
 * The service lists the most frequent first, so the rarest come only with all the others.
 * @param {Scene} scene @param {Size} size @param {AbortSignal} signal
 */
async function fetchCensus({ state, fractal, depth, service: { maxPatterns } }, size, signal) {
  /** @type {(limit: number) => Promise<{distinct: number, patterns: Listed[]}>} */
  const list = async (limit) => {
    const sides = { ...(fractal.isSolid && { layers: size.layers }), height: size.rows, width: size.columns };
    const request = requestOf(fractal, "census", { depth, ...sides, limit });
    /** @type {{distinct: string, patterns: {rows?: string[], layers?: string[][], count: string}[]}} */
    const { distinct, patterns } = await (await send(request, signal, tooMuch(size, limit))).json();
    const listed = patterns.map(({ rows, layers = [], count }) => ({
      rows: rows ?? layers.flatMap((layer) => ["", ...layer]).slice(1),
      count,
    }));
    return { distinct: Number(distinct), patterns: listed };
  };
  if (!state.census.rarestFirst) return list(Math.min(state.censusLimit, maxPatterns));
  const { distinct } = await list(0);
  if (distinct <= maxPatterns) return { distinct, patterns: (await list(distinct)).patterns.reverse() };
  const all = distinct.toLocaleString("en");
  throw new Failure(`These ${all} patterns are too many to find the rarest. Try a smaller size.`, "limit");
}

/** @param {number} distinct @param {number} shown @param {Scene} scene */
function summary(distinct, shown, { depth, state: { census } }) {
  if (distinct === 0) return `The grid at depth ${depth} is smaller than that.`;
  const which = `; these are the ${shown.toLocaleString("en")} ${census.rarestFirst ? "rarest" : "most frequent"}`;
  return `${distinct.toLocaleString("en")} different at depth ${depth}${shown < distinct ? which : ""}. Click one to search for it.`;
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => Size | null} The size of pattern that is asked for, unless a field is wrong.
 */
function controls(page) {
  /** @type {(state: State, change: Partial<State["census"]>) => Partial<State>} */
  const restart = ({ census }, change) => ({
    census: { ...census, ...change },
    censusLimit: DEFAULT_STATE.censusLimit,
  });
  const sizes = AXES.map((axis) => {
    const show = field(page, `census-${axis}`, (text, { state }) => restart(state, { [axis]: text }));
    return (/** @type {Scene} */ { state, fractal }) => {
      const applies = { layers: fractal.isSolid, rows: !fractal.isWord, columns: true }[axis];
      const side = applies ? attempt(() => wholeNumber(state.census[axis], `The ${axis}`, 1, MAX_SIDE)) : 1;
      element(`census-${axis}`, HTMLElement).parentElement?.toggleAttribute("hidden", !applies);
      show(state.census[axis], side instanceof Mistake ? side.message : undefined);
      return side instanceof Mistake ? 0 : side;
    };
  });
  const order = element("census-order", HTMLSelectElement);
  order.addEventListener("change", () =>
    page.update(restart(page.scene().state, { rarestFirst: order.value === "rarest" })),
  );

  const list = element("gallery", HTMLElement);
  list.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    page.update(toPattern(button.value.replaceAll("/", "\n")));
    // The bar of results may have appeared over it.
    const covered = button.getBoundingClientRect().bottom - element("picked", HTMLElement).getBoundingClientRect().top;
    if (covered > 0) scrollControls(covered);
  });
  onClick("more", () => {
    // The new tiles follow this one, for the eye and for the Tab key alike.
    [...list.querySelectorAll("button")].at(-1)?.focus({ preventScroll: true });
    page.update({ censusLimit: list.children.length + Math.min(3 * list.children.length, MOST_ADDED) });
    ignoreRepeatedClicks();
  });
  return (scene) => {
    order.value = scene.state.census.rarestFirst ? "rarest" : "frequent";
    const [layers, rows, columns] = sizes.map((show) => show(scene));
    return layers && rows && columns ? { layers, rows, columns } : null;
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function gallery(page) {
  /** @type {Query<Census>} */
  const query = new Query(page, 150);
  const [showControls, list] = [controls(page), element("gallery", HTMLElement)];
  const [hasOtherTiles, hasOtherChoice] = [changeDetector(), changeDetector()];

  return (scene) => {
    const size = showControls(scene);
    const { state, fractal, depth, service, colours, pattern } = scene;
    const [limit, { rarestFirst }] = [state.censusLimit, state.census];
    const subject = JSON.stringify([fractal.key, depth, size, rarestFirst]);
    const isAsked = isOpen("census-panel") && !scene.awaited && size !== null;
    const { value, error } = query.ask(isAsked && [subject, rarestFirst || limit], async (signal) => ({
      subject,
      ...(await fetchCensus(scene, /** @type {Size} */ (size), signal)),
    }));

    // Old tiles stay, faded, until the new ones come, so that the panel keeps its length.
    const census = isAsked && query.latest?.subject === subject ? query.latest : undefined;
    list.classList.toggle("stale", !census);
    if (!census && (error || !isAsked) && hasOtherTiles(null)) list.replaceChildren();
    if (census) {
      if (hasOtherTiles([subject, [...colours]])) list.replaceChildren();
      list.append(...census.patterns.slice(list.children.length, limit).map((listed) => tile(listed, scene)));
    }
    const shown = list.children.length;
    setText("census-error", error);
    if (census || error || !isAsked || shown === 0)
      setText("distinct", census ? summary(census.distinct, shown, scene) : isAsked && !error ? "…" : "");
    element("distinct", HTMLElement).classList.toggle("stale", !census && shown > 0);
    if (value || !isAsked || error) setVisible("more", shown < Math.min(value?.distinct ?? 0, service.maxPatterns));

    const searched = pattern.rows.join("/");
    if (!hasOtherChoice([searched, subject, shown, Boolean(census), [...colours]])) return;
    for (const button of list.querySelectorAll("button")) button.ariaPressed = String(button.value === searched);
    setVisible("picked", list.querySelector('[aria-pressed="true"]') !== null);
  };
}
