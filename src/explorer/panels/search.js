// The pattern's counts, its matches in view, and stepping through them all.

import { MIN_CELL } from "../model/camera.js";
import { sizeOf } from "../model/grid.js";
import { searchedFor, windowOf } from "../model/scene.js";
import { shorten } from "../model/values.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { outlinesOf } from "../stage/outlines.js";
import { copyButton } from "../widgets/copy.js";
import { element, onClick, setEnabled, setText, setVisible } from "../widgets/dom.js";
import { toLayer } from "./layers.js";

/**
 * @import {Page} from "../main.js"
 * @import {Window} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Match} from "../model/state.js"
 * @import {Fields} from "../service/client.js"
 * @import {Outline} from "../stage/outlines.js"
 * @typedef {Window & {z1: bigint, z2: bigint}} Covered The cells of one match. In a flat grid, its layer is 0.
 * @typedef {{count: bigint, matches: Covered[]}} Found
 */

/** The most matches that are outlined. */
const MOST_OUTLINES = 5000;
const TOO_MUCH = "Searching for this pattern is too much work for the service. Try less depth, or a smaller pattern.";

/**
 * Counts the scene's pattern, and gives the windows that some of its matches cover.
 * @param {Scene} scene @param {Fields} fields @param {AbortSignal} signal
 * @returns {Promise<Found>}
 */
async function find(scene, fields, signal) {
  const request = requestOf(scene.fractal, "find", {
    depth: scene.depth,
    pattern: searchedFor(scene),
    limit: 0,
    ...fields,
  });
  /** @type {{count: string, matches: {layer?: string, row: string, col: string}[]}} */
  const { count, matches } = await (await send(request, signal, TOO_MUCH)).json();
  const corners = matches.map(({ layer, row, col }) => ({ z1: BigInt(layer ?? 0), r1: BigInt(row), c1: BigInt(col) }));
  return { count: BigInt(count), matches: corners.map(covering(scene)) };
}

/**
 * @param {Scene} scene
 * @returns {(corner: {z1: bigint, r1: bigint, c1: bigint}) => Covered}
 */
function covering({ pattern }) {
  const size = sizeOf(pattern.rows);
  const [back, down, across] = [BigInt(size.layers - 1), BigInt(size.rows - 1), BigInt(size.columns - 1)];
  return ({ z1, r1, c1 }) => ({ z1, z2: z1 + back, r1, r2: r1 + down, c1, c2: c1 + across });
}

/**
 * Where the matches in view lie. In a solid, they are those that begin in the layer shown.
 * @param {Scene} scene
 */
function searchedWindow(scene) {
  const { fractal, depth, layer } = scene;
  if (layer === null) return windowOf(scene, depth);
  const [{ z2 }, last] = [covering(scene)({ z1: layer, r1: 0n, c1: 0n }), fractal.axes.layers.length(depth) - 1n];
  return { ...windowOf(scene, depth), z2: z2 < layer ? layer : z2 < last ? z2 : last };
}

/**
 * Why matches in view cannot be outlined, or "" if they can.
 * @param {Scene} scene
 */
function whyNotOutlined({ state, fractal, camera, view, layer, curve, drawn, depth }) {
  if (curve) return "Switch the curve off to see them in its word, and to step through them.";
  if (fractal.isSolid && layer === null) return "Choose a layer, or step to a match, to see them outlined.";
  // What the sender of a link saw outlined is outlined on a smaller screen too.
  const isTooFine = drawn < depth && camera.levelFor(view, MIN_CELL * state.grain) < depth;
  return isTooFine ? "Zoom in, or step to a match, to see them outlined." : "";
}

/** @param {Scene} scene @param {Fields} window @param {AbortSignal} signal */
async function findInView(scene, window, signal) {
  const limit = whyNotOutlined(scene) ? 0 : scene.service.maxMatches;
  const found = await find(scene, { ...window, limit }, signal);
  for (let skip = limit; limit > 0 && skip < Math.min(Number(found.count), MOST_OUTLINES, 5 * limit); skip += limit) {
    found.matches.push(...(await find(scene, { ...window, limit, skip }, signal)).matches);
  }
  return found;
}

/**
 * The match that is some steps after `from`, or after the first, and how many come before it. The last leads to the first.
 * @param {Scene} scene @param {Match} match @param {bigint} total @param {AbortSignal} signal
 */
async function findStep(scene, { from, steps }, total, signal) {
  let index = steps;
  if (from) {
    // Those up to it in its own row, those in the rows above it, and those in the layers in front of it.
    const { z1, z2, r1, r2, c2 } = covering(scene)(from);
    const layers = scene.fractal.isSolid && { z1, z2 };
    /** @type {Fields[]} */
    const windows = [{ ...layers, r1, r2, c2 }];
    if (r1 > 0n) windows.push({ ...layers, r2: r2 - 1n });
    if (z1 > 0n) windows.push({ z2: z2 - 1n });
    for (const { count } of await Promise.all(windows.map((window) => find(scene, window, signal)))) index += count;
    index -= 1n;
  }
  index = ((index % total) + total) % total;
  return { index, window: (await find(scene, { limit: 1, skip: index }, signal)).matches[0] };
}

/** @param {Scene} scene @param {bigint} index @param {Covered} match */
function describe({ fractal }, index, { z1, r1, c1 }) {
  const [number, layer, row, column] = [index + 1n, z1, r1, c1].map((value) => shorten(value, false));
  if (fractal.isWord) return `Match ${number}, at column ${column}.`;
  return `Match ${number}, at ${fractal.isSolid ? `layer ${layer}, ` : ""}row ${row} and column ${column}.`;
}

/**
 * The buttons that step through the matches.
 * @param {Page} page @param {() => Covered | null} firstInView
 */
function listenForSteps(page, firstInView) {
  /** @param {bigint} by */
  const step = (by) => {
    const { state, depth } = page.scene();
    const { from, steps } = state.match ?? { from: firstInView(), steps: by > 0n ? -by : 0n };
    // If the results grew shorter at the end of the page, everything would slide down from under the pointer.
    const results = element("results", HTMLElement);
    results.style.minHeight = `${results.offsetHeight}px`;
    // Looking closely at a match would change a depth that follows the zoom, so it is fixed where it is.
    page.update({ depth: String(depth), match: { from, steps: steps + by, index: null } });
  };
  onClick("previous", () => step(-1n));
  for (const id of ["next", "picked-next"]) onClick(id, () => step(1n));
  onClick("picked-details", () => {
    const panel = element("pattern-panel", HTMLDetailsElement);
    panel.open = true;
    panel.querySelector("summary")?.focus({ preventScroll: true });
    panel.scrollIntoView();
    element("growth", HTMLElement).scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => {outlines: () => Outline[], isComplete: boolean}}
 */
export function search(page) {
  /** @type {[Query<Found>, Query<Found & {subject: string}>, Query<{index: bigint, window: Covered | undefined}>]} */
  const [inGrid, inView, stepped] = [new Query(page, 100), new Query(page, 120), new Query(page)];
  const [copyTotal, copyInView] = [copyButton("copy-total"), copyButton("copy-in-view")];
  /** @type {Covered | null} */
  let firstInView = null;
  listenForSteps(page, () => firstInView);

  return (scene) => {
    const { state, fractal, camera, view, depth, layer, curve } = scene;
    const [pattern, { match }, unoutlined] = [searchedFor(scene), state, whyNotOutlined(scene)];
    const search = pattern && `${fractal.key} ${depth} ${pattern}`;
    const [window, subject] = [searchedWindow(scene), `${search} ${layer}`];
    const total = inGrid.ask(search, (signal) => find(scene, {}, signal));
    const seen = inView.ask(search && [search, window, unoutlined], async (signal) => ({
      ...(await findInView(scene, window, signal)),
      subject,
    }));
    const count = total.value?.count ?? 0n;
    const chosen = stepped.ask(count > 0n && match && [search, match.from, match.steps], (signal) =>
      findStep(scene, /** @type {Match} */ (match), count, signal),
    );
    const { index = 0n, window: at } = chosen.value ?? {};
    if (at && match?.index === null) {
      const change = { view: camera.centre(view, at, depth), ...(fractal.isSolid && toLayer(scene, at.z1)) };
      queueMicrotask(
        () => page.scene().state.match === match && page.update({ ...change, match: { ...match, index } }, "matches"),
      );
    }

    firstInView = seen.value?.matches[0] ?? null;
    setVisible("results", search !== "");
    if (!match) element("results", HTMLElement).style.minHeight = "";
    for (const [id, copy, { value, error }] of /** @type {const} */ ([
      ["total", copyTotal, total],
      ["in-view", copyInView, seen],
    ])) {
      const absent = error ? "–" : "…";
      setText(id, value ? shorten(value.count) : absent);
      setText(`picked-${id}`, value ? shorten(value.count, false) : absent);
      copy(value ? () => String(value.count) : null);
    }
    // A curve's view is no stretch of its word.
    for (const id of ["in-view-label", "in-view-count", "picked-in-view-count"]) setVisible(id, !curve);
    setText("total-label", fractal.isSolid ? "In the solid" : fractal.isWord ? "In the word" : "In the grid");
    setText("count-error", total.error || seen.error || chosen.error);
    for (const id of ["previous", "next", "picked-next"]) setEnabled(id, count > 0n && !curve);
    setText("match", at ? describe(scene, index, at) : "");
    const listed = seen.value?.matches.length ?? 0;
    const unlisted = unoutlined || `The first ${listed.toLocaleString("en")} in view are outlined.`;
    setText("outlined", seen.value && listed < seen.value.count ? unlisted : "");

    // Matches found for another view of the same grid are still true, so they stay while it moves.
    const matches = !unoutlined && inView.latest?.subject === subject ? inView.latest.matches : [];
    const stepTo = layer === null || layer === at?.z1 ? at : undefined;
    const ringed = curve || scene.isBody ? undefined : (stepTo ?? state.reached ?? undefined);
    const isComplete = !search || Boolean(seen.value || seen.error);
    return { outlines: () => outlinesOf(scene, matches, ringed), isComplete };
  };
}
