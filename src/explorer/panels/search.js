// The pattern's counts, its matches in view, and stepping through them all.

import { searchedFor } from "../model/state.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { outlinesOf } from "../stage/outlines.js";
import { copyButton } from "../widgets/copy.js";
import { element, onClick, setEnabled, setText, setVisible, shorten } from "../widgets/dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Window} from "../model/camera.js"
 * @import {Scene} from "../model/state.js"
 * @import {Fields} from "../service/client.js"
 * @import {Outline} from "../stage/outlines.js"
 * @typedef {{count: bigint, matches: Window[]}} Found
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
  /** @type {{count: string, matches: {row: string, col: string}[]}} */
  const { count, matches } = await (await send(request, signal, TOO_MUCH)).json();
  const { rows } = scene.pattern;
  const [down, across] = [BigInt(rows.length - 1), BigInt((rows[0]?.length ?? 1) - 1)];
  /** @type {(r1: bigint, c1: bigint) => Window} */
  const cover = (r1, c1) => ({ r1, r2: r1 + down, c1, c2: c1 + across });
  return { count: BigInt(count), matches: matches.map(({ row, col }) => cover(BigInt(row), BigInt(col))) };
}

/** @param {Scene} scene @param {Window} window @param {AbortSignal} signal */
async function findInView(scene, window, signal) {
  const limit = scene.drawn < scene.depth ? 0 : scene.service.maxMatches;
  const found = await find(scene, { ...window, limit }, signal);
  for (let skip = limit; limit > 0 && skip < Math.min(Number(found.count), MOST_OUTLINES, 5 * limit); skip += limit) {
    found.matches.push(...(await find(scene, { ...window, limit, skip }, signal)).matches);
  }
  return found;
}

/**
 * The match that is some steps after `from`, or after the first, and how many come before it. The last leads to the first.
 * @param {Scene} scene @param {{from: Window | null, steps: number}} match @param {bigint} total @param {AbortSignal} signal
 */
async function findStep(scene, { from, steps }, total, signal) {
  let index = BigInt(steps);
  if (from) {
    // Those in the rows above it, and those up to it in its own row.
    /** @type {Fields[]} */
    const windows = [{ r1: from.r1, r2: from.r2, c2: from.c2 }, ...(from.r1 > 0n ? [{ r2: from.r2 - 1n }] : [])];
    for (const { count } of await Promise.all(windows.map((window) => find(scene, window, signal)))) index += count;
    index -= 1n;
  }
  index = ((index % total) + total) % total;
  return { index, window: (await find(scene, { limit: 1, skip: index }, signal)).matches[0] };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => {outlines: () => Outline[], isComplete: boolean}}
 */
export function search(page) {
  /** @type {[Query<Found>, Query<Found & {search: string}>, Query<{index: bigint, window: Window | undefined}>]} */
  const [inGrid, inView, stepped] = [new Query(page, 100), new Query(page, 120), new Query(page)];
  const [copyTotal, copyInView] = [copyButton("copy-total"), copyButton("copy-in-view")];
  /** @type {Window | null} */
  let firstInView = null;
  /** @param {number} by */
  const step = (by) => {
    // Looking closely at a match would change a depth that follows the zoom, so it is fixed where it is.
    const {
      state: { match },
      depth,
    } = page.scene();
    const next = match ? { from: match.from, steps: match.steps + by } : { from: firstInView, steps: Math.min(by, 0) };
    // If the results grew shorter at the end of the page, everything would slide down from under the pointer.
    results.style.minHeight = `${results.offsetHeight}px`;
    page.update({ depth, match: { ...next, shown: false } });
  };
  onClick("previous", () => step(-1));
  for (const id of ["next", "picked-next"]) onClick(id, () => step(1));
  onClick("picked-details", () => {
    const panel = element("pattern-panel", HTMLDetailsElement);
    panel.open = true;
    panel.querySelector("summary")?.focus({ preventScroll: true });
    panel.scrollIntoView();
    element("growth", HTMLElement).scrollIntoView({ block: "nearest" });
  });
  const results = element("results", HTMLElement);

  return (scene) => {
    const {
      state: { match },
      fractal,
      camera,
      view,
      depth,
      drawn,
    } = scene;
    const pattern = searchedFor(scene);
    const search = pattern && `${fractal.key} ${depth} ${pattern}`;
    const window = camera.window(view, depth);
    const total = inGrid.ask(search, (signal) => find(scene, {}, signal));
    const seen = inView.ask(search && [search, window, drawn], async (signal) => ({
      ...(await findInView(scene, window, signal)),
      search,
    }));
    const count = total.value?.count ?? 0n;
    const wanted = count > 0n && match;
    const chosen = stepped.ask(wanted && [search, wanted.from, wanted.steps], (signal) =>
      findStep(scene, match ?? { from: null, steps: 0 }, count, signal),
    );
    if (match && !match.shown && chosen.value?.window) {
      const centred = camera.centre(view, chosen.value.window, depth);
      queueMicrotask(
        () => page.scene().state.match === match && page.update({ view: centred, match: { ...match, shown: true } }),
      );
    }

    firstInView = seen.value?.matches[0] ?? null;
    setVisible("results", search !== "");
    if (!match) results.style.minHeight = "";
    for (const [id, copy, { value, error }] of /** @type {const} */ ([
      ["total", copyTotal, total],
      ["in-view", copyInView, seen],
    ])) {
      const absent = error ? "–" : "…";
      setText(id, value ? shorten(value.count) : absent);
      setText(`picked-${id}`, value ? shorten(value.count, false) : absent);
      copy(value ? () => String(value.count) : null);
    }
    setText("count-error", total.error || seen.error || chosen.error);
    for (const id of ["previous", "next", "picked-next"]) setEnabled(id, count > 0n);
    const { index, window: at } = chosen.value ?? {};
    setText(
      "match",
      at && index !== undefined
        ? `Match ${shorten(index + 1n, false)}, at row ${shorten(at.r1, false)} and column ${shorten(at.c1, false)}.`
        : "",
    );
    const listed = seen.value?.matches.length ?? 0;
    const unlisted =
      drawn < depth
        ? "Zoom in, or step to a match, to see them outlined."
        : `The first ${listed.toLocaleString("en")} in view are outlined.`;
    setText("outlined", seen.value && listed < seen.value.count ? unlisted : "");

    // Matches found for another view of the same grid are still true, so they stay while it moves.
    const matches = drawn === depth && inView.latest?.search === search ? inView.latest.matches : [];
    return { outlines: () => outlinesOf(scene, matches, at), isComplete: !search || Boolean(seen.value || seen.error) };
  };
}
