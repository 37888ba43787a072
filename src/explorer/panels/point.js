// The point that is marked on a curve. Its number is typed, or found by a click.

import { tidyZoom } from "../model/plane.js";
import { pointText } from "../model/scene.js";
import { Mistake, attempt, bigNumber, shorten } from "../model/values.js";
import { Query } from "../service/query.js";
import { askCurve, placeOf } from "../service/surveys.js";
import { hasShot, numberAt } from "../stage/curves.js";
import { copyButton } from "../widgets/copy.js";
import { onClick, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Point} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State} from "../model/state.js"
 */

/** Going to a point leaves a step at least this many CSS pixels long. */
const CLOSE_STEP = 20;

/** @type {(scene: Scene, text: string) => Partial<State>} */
const toPoint = ({ depth }, text) => ({ point: { text, depth } });

/** @param {string} coordinate */
function shortened(coordinate) {
  const [whole = ""] = coordinate.split(".");
  return whole.length > 15 ? shorten(BigInt(whole), false) : coordinate;
}

/**
 * @param {Page} page
 * @returns {{show: (scene: Scene) => bigint | null, pick: (point: Point) => void}} `show` gives the point to mark.
 */
export function pointControls(page) {
  const [showText, copy] = [field(page, "point", (text, scene) => toPoint(scene, text)), copyButton("copy-point")];
  /** @type {Query<{x: string, y: string}>} */
  const marked = new Query(page);
  /** @type {{x: string, y: string} | undefined} */
  let place;
  onClick("to-point", () => {
    const { curve, depth } = page.scene();
    if (!curve?.shot || !place) return;
    // Its number holds only at this depth, so that is fixed.
    const zoom = Math.max(curve.shot.view.zoom, tidyZoom(Math.log2(CLOSE_STEP)));
    page.update({ depth: String(depth), planeView: { level: depth, turn: 0, ...placeOf(place), zoom } });
  });
  const { pick, showPicked } = picker(page);

  /** @param {Scene} scene */
  function show(scene) {
    const { state, fractal, depth, curve, awaited } = scene;
    const [steps, text] = [awaited ? undefined : curve?.shot?.survey.steps, pointText(scene)];
    const number = steps !== undefined && text ? attempt(() => bigNumber(text, "The point", steps)) : null;
    const skip = number instanceof Mistake ? null : number;
    const found = marked.ask(skip !== null && [fractal.key, depth, curve?.fields, skip], async (signal) => {
      const fields = { depth, ...curve?.fields, skip: skip ?? 0n, limit: 1 };
      return (await askCurve(fractal, "curve", fields, signal)).points[0];
    });
    const at = (place = found.value);

    showText(state.point.text, number instanceof Mistake ? number.message : found.error || undefined);
    const isOfOtherDepth = state.point.text.trim() !== text;
    const how = isOfOtherDepth ? `That point is of depth ${state.point.depth}.` : "Click a point, or type its number.";
    const total = steps === undefined ? "" : `${shorten(steps, false)} steps. ${how}`;
    setText("coordinates", showPicked(scene) || (at ? `x = ${shortened(at.x)}, y = ${shortened(at.y)}` : total));
    for (const id of ["copy-point", "to-point"]) setVisible(id, at !== undefined);
    copy(at ? () => `${at.x} ${at.y}` : null);
    return skip;
  }
  return { show, pick };
}

/**
 * Finds the number of the point that a click is near. `showPicked` gives the reason if there is none.
 * @param {Page} page
 */
function picker(page) {
  /** @type {Query<{number: string | undefined}>} */
  const query = new Query(page);
  /** @type {{state: State, point: Point, time: number} | null} It is forgotten when anything changes. */
  let click = null;
  return {
    /** @param {Point} point */
    pick(point) {
      click = { state: page.scene().state, point, time: performance.now() };
      page.refresh();
    },
    /** @param {Scene} scene */
    showPicked(scene) {
      if (click?.state !== scene.state || !hasShot(scene)) return query.ask(null, Promise.reject).error;
      const { point, time } = click;
      const { value, error } = query.ask([time], async (signal) => ({ number: await numberAt(scene, point, signal) }));
      const number = value?.number;
      if (number === undefined) return value ? "No point is near that click." : error;
      queueMicrotask(() => page.scene().state === scene.state && page.update(toPoint(scene, number)));
      return "";
    },
  };
}
