// The one state of the page, and the scene that follows from it. Everything shown or copied derives from these.

import { coloursOf, fractalOf } from "./fractal.js";
import { checkPattern, rowsOf } from "./pattern.js";
import { Mistake, maskRule } from "./rule.js";
import { Camera, FINE_CELL, MIN_CELL } from "./view.js";

/**
 * @import {Fractal, Source} from "./fractal.js"
 * @import {Service} from "./service.js"
 * @import {View, Window} from "./view.js"
 *
 * @typedef {object} State
 * @property {Source} source
 * @property {number | null} depth `null` follows the zoom.
 * @property {View | null} view `null` fits the whole grid to the screen.
 * @property {string | null} density The symbol whose density stands in for cells that are too small to see.
 * @property {string} pattern As it was typed.
 * @property {{from: Window | null, steps: number, shown: boolean} | null} match
 *   The match stepped to: so many from a known one, or from the first. The camera goes there once it is found.
 * @property {{rows: number, columns: number, limit: number}} census
 * @property {{control: string, message: string} | null} typo A value that a control holds and the state does not.
 * @property {string} linkFault What was wrong with the link that was opened.
 *
 * @typedef {object} Scene
 * @property {State} state
 * @property {Service} service
 * @property {Fractal} fractal
 * @property {Map<string, string>} colours
 * @property {Camera} camera
 * @property {View} view
 * @property {number} depth
 * @property {number} deepest The most that the depth can become by zooming.
 * @property {number} drawn The level whose cells are drawn: the depth, or their ancestors if those are too small.
 * @property {string | null} density The symbol whose density is drawn instead.
 * @property {boolean} settled Whether the controls agree with the grid, so that an answer about it may be shown.
 * @property {{rows: string[], mistake: string}} pattern
 *
 * @typedef {object} Page How the controls reach the state.
 * @property {() => Scene} scene
 * @property {(change: Partial<State>) => void} update
 * @property {() => void} refresh Shows everything again, when an answer has come or a panel has opened.
 */

/** @type {State} */
export const DEFAULT_STATE = {
  source: { kind: "carpet", n: 3, k: 1, own: maskRule(["XX.", "XXX", ".XX"]) },
  depth: null,
  view: null,
  density: null,
  pattern: "",
  match: null,
  census: { rows: 2, columns: 2, limit: 24 },
  typo: null,
  linkFault: "",
};

/**
 * The state after a change by the user. It takes back a refused value, and forgets a match that no longer means anything.
 * @param {State} state @param {Partial<State>} change
 * @returns {State}
 */
export function changed(state, change) {
  const sameSearch = ["source", "depth", "pattern"].every((name) => !(name in change));
  // A rule's text may be long, so it outlasts a look around.
  const keepsDraft = state.typo?.control === "rule-text" && !("source" in change);
  return {
    ...state,
    typo: keepsDraft ? state.typo : null,
    linkFault: "",
    match: sameSearch ? state.match : null,
    ...change,
  };
}

/**
 * @param {State} state @param {Service} service @param {{width: number, height: number}} screen
 * @param {Scene} [previous] Lends what is slow to work out, where that is unchanged.
 * @returns {Scene}
 */
export function sceneOf(state, service, screen, previous) {
  const fractal = fractalOf(state.source, service.presets);
  const camera = new Camera(fractal.rule, screen);
  const deepest = state.depth ?? service.maxDepth;
  const view = state.view ? camera.within(state.view, deepest) : camera.whole(deepest);
  const depth = state.depth ?? Math.min(camera.levelFor(view, FINE_CELL), deepest);
  const drawn = Math.min(depth, camera.levelFor(view, MIN_CELL));
  const symbol = state.density === null || fractal.names.includes(state.density) ? state.density : fractal.figure;
  const samePattern = previous?.fractal === fractal && previous.state.pattern === state.pattern;
  return {
    state,
    service,
    fractal,
    colours: coloursOf(fractal.rule),
    camera,
    view,
    depth,
    deepest,
    drawn,
    density: drawn < depth ? symbol : null,
    settled: !state.typo || state.typo.control.startsWith("census"),
    pattern: samePattern ? previous.pattern : readPattern(state.pattern, fractal, service),
  };
}

/** @param {string} text @param {Fractal} fractal @param {Service} service */
function readPattern(text, { names }, { maxPatternCells }) {
  const rows = rowsOf(text, names);
  try {
    checkPattern(rows, names, maxPatternCells);
    return { rows, mistake: "" };
  } catch (error) {
    if (error instanceof Mistake) return { rows, mistake: error.message };
    throw error;
  }
}

/**
 * The pattern as the service takes it, or "" if there is none to ask about.
 * @param {Scene} scene
 */
export function searchedFor({ pattern, settled }) {
  return settled && !pattern.mistake ? pattern.rows.join("/") : "";
}
