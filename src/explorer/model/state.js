// The one state of the page, and the scene that follows from it. Everything shown or copied derives from these.

import { Camera, FINE_CELL, MIN_CELL } from "./camera.js";
import { coloursOf } from "./colours.js";
import { awaitedDraft } from "./drafts.js";
import { fractalOf } from "./fractal.js";
import { maskRule } from "./rule.js";

/**
 * @import {Service} from "../service/description.js"
 * @import {View, Window} from "./camera.js"
 * @import {Colours, Theme} from "./colours.js"
 * @import {Draft} from "./drafts.js"
 * @import {Fractal, Source} from "./fractal.js"
 * @import {Pattern} from "./pattern.js"
 *
 * @typedef {object} State
 * @property {Source} source
 * @property {number | null} depth `null` follows the zoom.
 * @property {View | null} view `null` fits the whole grid to the screen.
 * @property {string | null} density The symbol whose density stands in for cells that are too small to see.
 * @property {string} pattern As it was typed.
 * @property {{from: Window | null, steps: number, shown: boolean} | null} match
 *   The match stepped to: so many from a known one, or from the first. The camera goes there once it is found.
 * @property {{rows: number, columns: number, limit: number, rarestFirst: boolean}} census
 * @property {Draft[]} drafts
 * @property {string} linkFault What was wrong with the link that was opened.
 *
 * @typedef {object} Surroundings
 * @property {Service} service
 * @property {{width: number, height: number}} screen
 * @property {Theme} theme
 * @property {(text: string, fractal: Fractal) => Pattern} readPattern
 *
 * @typedef {object} Scene
 * @property {State} state
 * @property {Service} service
 * @property {Theme} theme
 * @property {Fractal} fractal
 * @property {Colours} colours
 * @property {Camera} camera
 * @property {View} view
 * @property {number} depth
 * @property {number} deepest The most that the depth can become by zooming.
 * @property {number} drawn The level whose cells are drawn: the depth, or their ancestors if those are too small.
 * @property {string | null} density The symbol whose density is drawn instead.
 * @property {Draft | undefined} awaited A field that disagrees with the grid, so that no answer about it may be shown.
 * @property {Pattern} pattern
 */

/** @type {State} */
export const DEFAULT_STATE = {
  source: { kind: "carpet", n: 3, k: 1, own: maskRule(["XX.", "XXX", ".XX"]) },
  depth: null,
  view: null,
  density: null,
  pattern: "",
  match: null,
  census: { rows: 2, columns: 2, limit: 24, rarestFirst: false },
  drafts: [],
  linkFault: "",
};

/**
 * The state after a change by the user. It forgets a match or a refused name that no longer means anything.
 * @param {State} state @param {Partial<State>} change
 * @returns {State}
 */
export function changed(state, change) {
  const next = { ...state, ...change, linkFault: "" };
  if (next.source !== state.source) next.drafts = next.drafts.filter(({ scope }) => scope !== "name");
  const sameSearch = next.source === state.source && next.depth === state.depth && next.pattern === state.pattern;
  return sameSearch || next.match !== state.match ? next : { ...next, match: null };
}

/**
 * @param {State} state @param {Surroundings} surroundings
 * @returns {Scene}
 */
export function sceneOf(state, { service, screen, theme, readPattern }) {
  const fractal = fractalOf(state.source, service.presets);
  const camera = new Camera(fractal.rule, screen);
  const deepest = state.depth ?? service.maxDepth;
  const view = state.view ? camera.within(state.view, deepest) : camera.whole(deepest);
  const depth = state.depth ?? Math.min(camera.levelFor(view, FINE_CELL), deepest);
  const drawn = Math.min(depth, camera.levelFor(view, MIN_CELL));
  return {
    state,
    service,
    theme,
    fractal,
    colours: coloursOf(fractal.rule, theme),
    camera,
    view,
    depth,
    deepest,
    drawn,
    density: drawn < depth ? densitySymbol(state, fractal) : null,
    awaited: awaitedDraft(state),
    pattern: readPattern(state.pattern, fractal),
  };
}

/**
 * The symbol whose density is asked for, if any. One that the rule has lost gives way to the one that it draws with.
 * @param {State} state @param {Fractal} fractal
 */
export const densitySymbol = ({ density }, { names, figure }) =>
  density === null || names.includes(density) ? density : figure;

/**
 * The pattern as the service takes it, or "" if there is none to ask about.
 * @param {Scene} scene
 */
export const searchedFor = ({ pattern, awaited }) => (awaited ? "" : pattern.rows.join("/"));
