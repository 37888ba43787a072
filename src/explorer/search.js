// The pattern's controls: drawing or typing it, its counts, its matches in view, and stepping through them all.

import { Cells, MAX_BUTTONS, nextSymbol } from "./cells.js";
import { copyButton, element, onClick, setEnabled, setText, setVisible, shorten } from "./dom.js";
import { outlinesOf } from "./outlines.js";
import { Query } from "./query.js";
import { spell, withCell } from "./rule.js";
import { requestOf, send } from "./service.js";
import { searchedFor } from "./state.js";

/**
 * @import {Outline} from "./outlines.js"
 * @import {Fields} from "./service.js"
 * @import {Page, Scene} from "./state.js"
 * @import {Window} from "./view.js"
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
 * @returns {(scene: Scene) => void}
 */
function patternControls(page) {
  const input = element("pattern", HTMLTextAreaElement);
  input.addEventListener("input", () => page.update({ pattern: input.value }));
  onClick("clear", () => page.update({ pattern: "" }));
  const sketch = new Cells(element("sketch", HTMLElement), (row, column, typed) => {
    const {
      fractal: {
        names: [first = "", second = first, ...others],
      },
      pattern: { rows },
    } = page.scene();
    const symbol = nextSymbol([...new Set([second, ...others, "?", first])], rows[row]?.[column], typed);
    if (symbol) page.update({ pattern: withCell(rows, row, column, symbol, first).join("\n") });
  });

  return ({ state, fractal: { names }, pattern: { rows, mistake }, colours }) => {
    if (input.value !== state.pattern) input.value = state.pattern;
    input.placeholder = `${names[0]}${names.at(-1)}\n${names[0]}${names[0]}`;
    input.ariaInvalid = String(mistake !== "");
    setText("pattern-error", mistake);
    setText("pattern-help", `Click cells, or type rows of ${names.map(spell).join(", ")} and “?” for any.`);
    // One spare row and column let the pattern grow by a click.
    /** @type {(side: number) => number} */
    const room = (side) => (side < MAX_BUTTONS ? Math.max(side + 1, 3) : side);
    sketch.show(rows, colours, {
      rows: room(rows.length),
      columns: room(rows.reduce((widest, row) => Math.max(widest, row.length), 0)),
    });
  };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => {outlines: () => Outline[], isComplete: boolean}}
 */
export function search(page) {
  const showPattern = patternControls(page);
  /** @type {[Query<Found>, Query<Found & {search: string}>, Query<{index: bigint, window: Window | undefined}>]} */
  const [inGrid, inView, stepped] = [
    new Query(page.refresh, 100),
    new Query(page.refresh, 120),
    new Query(page.refresh),
  ];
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
    page.update({ depth, match: { ...next, shown: false } });
  };
  onClick("previous", () => step(-1));
  onClick("next", () => step(1));

  return (scene) => {
    showPattern(scene);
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
    for (const [id, copy, { value, error }] of /** @type {const} */ ([
      ["total", copyTotal, total],
      ["in-view", copyInView, seen],
    ])) {
      setText(id, value ? shorten(value.count) : error ? "–" : "…");
      copy(value ? () => String(value.count) : null);
    }
    setText("count-error", total.error || seen.error || chosen.error);
    setEnabled("previous", count > 0n);
    setEnabled("next", count > 0n);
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
