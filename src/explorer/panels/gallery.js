// Every pattern of one size in the grid, with its count. Clicking one searches for it.

import { shownDrafts } from "../model/drafts.js";
import { DEFAULT_STATE } from "../model/state.js";
import { MAX_SIDE, wholeNumber } from "../model/values.js";
import { Failure, requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { imageOf } from "../stage/images.js";
import { changeDetector, create, element, isOpen, onClick, setText, setVisible, shorten } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";
import { scrollControls } from "../widgets/steady.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene, State} from "../model/state.js"
 * @typedef {{rows: string[], count: string}} Listed
 * @typedef {{subject: string, distinct: number, patterns: Listed[]}} Census
 *   Two of one subject differ only in how far their lists go.
 */

/** The longer side of a pattern's picture, in CSS pixels. */
const THUMBNAIL = 48;
/** The most tiles that one press of "Show more" adds. */
const MOST_ADDED = 1536;
const TOO_MUCH = "There are too many patterns of this size for the service. Try a smaller size, or less depth.";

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
  const places = Uint8Array.from(rows.join(""), (cell) => names.indexOf(cell));
  canvas.getContext("2d")?.putImageData(imageOf(places, width, [...colours.values()]), 0, 0);
  const cell = Math.min(THUMBNAIL / Math.max(height, width), 16);
  Object.assign(canvas.style, { width: `${Math.max(cell * width, 6)}px`, height: `${Math.max(cell * height, 6)}px` });

  const [value, title] = [rows.join("/"), `${shorten(BigInt(count))} times`];
  const parts = [create("span", { className: "frame" }, canvas), create("span", { textContent: compact(count) })];
  return create("button", { type: "button", value, title, ariaLabel: `${value}, ${title}` }, ...parts);
}

/**
 * The service lists the most frequent first, so the rarest come only with all the others.
 * @param {Scene} scene @param {AbortSignal} signal
 */
async function fetchCensus({ state: { census }, fractal, depth, service: { maxPatterns } }, signal) {
  /** @type {(limit: number) => Promise<{distinct: string, patterns: Listed[]}>} */
  const list = async (limit) => {
    const request = requestOf(fractal, "census", { depth, height: census.rows, width: census.columns, limit });
    return (await send(request, signal, TOO_MUCH)).json();
  };
  const first = await list(census.rarestFirst ? 0 : Math.min(census.limit, maxPatterns));
  const distinct = Number(first.distinct);
  if (!census.rarestFirst) return { distinct, patterns: first.patterns };
  if (distinct <= maxPatterns) return { distinct, patterns: (await list(distinct)).patterns.reverse() };
  const [all, most] = [distinct, maxPatterns].map((count) => count.toLocaleString("en"));
  throw new Failure(`Of these ${all} patterns the service lists only the ${most} most frequent.`, "limit");
}

/** @param {number} distinct @param {number} shown @param {Scene} scene */
function summary(distinct, shown, { depth, state: { census } }) {
  if (distinct === 0) return `The grid at depth ${depth} is smaller than that.`;
  const which = `; these are the ${shown.toLocaleString("en")} ${census.rarestFirst ? "rarest" : "most frequent"}`;
  return `${distinct.toLocaleString("en")} different at depth ${depth}${shown < distinct ? which : ""}. Click one to search for it.`;
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function controls(page) {
  /** @type {(state: State, change: Partial<State["census"]>) => Partial<State>} */
  const restart = ({ census }, change) => ({ census: { ...census, limit: DEFAULT_STATE.census.limit, ...change } });
  const sizes = /** @type {const} */ (["rows", "columns"]).map((axis) => {
    const field = new Field(page, `census-${axis}`, "census", (text, { state }) =>
      restart(state, { [axis]: wholeNumber(text, `The ${axis}`, 1, MAX_SIDE) }),
    );
    return (/** @type {Scene} */ scene) => field.show(scene, scene.state.census[axis]);
  });
  const order = element("census-order", HTMLSelectElement);
  order.addEventListener("change", () =>
    page.update(restart(page.scene().state, { rarestFirst: order.value === "rarest" })),
  );

  const list = element("gallery", HTMLElement);
  list.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    page.update({ pattern: button.value.replaceAll("/", "\n") });
    // The bar of results may have appeared over it.
    const covered = button.getBoundingClientRect().bottom - element("picked", HTMLElement).getBoundingClientRect().top;
    if (covered > 0) scrollControls(covered);
  });
  onClick("more", () => {
    // The new tiles follow this one, for the eye and for the Tab key alike.
    [...list.querySelectorAll("button")].at(-1)?.focus({ preventScroll: true });
    const { census } = page.scene().state;
    page.update({
      census: { ...census, limit: list.children.length + Math.min(3 * list.children.length, MOST_ADDED) },
    });
  });
  return (scene) => {
    for (const show of sizes) show(scene);
    order.value = scene.state.census.rarestFirst ? "rarest" : "frequent";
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
    showControls(scene);
    const { state, fractal, depth, service, colours, pattern } = scene;
    const { limit, ...kind } = state.census;
    const subject = JSON.stringify([fractal.key, depth, kind]);
    const isAsked =
      isOpen("census-panel") && !scene.awaited && !shownDrafts(state).some(({ scope }) => scope === "census");
    const { value, error } = query.ask(isAsked && [subject, kind.rarestFirst || limit], async (signal) => ({
      subject,
      ...(await fetchCensus(scene, signal)),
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
