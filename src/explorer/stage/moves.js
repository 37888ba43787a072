// What each gesture does to the camera, over a grid or a curve.

import { steered, steeredZoom } from "../model/detail.js";
import { WHOLE_VIEW } from "../model/state.js";
import { stepLayer } from "../panels/layers.js";
import { onClick, setEnabled } from "../widgets/dom.js";
import { CENTRE, ZOOM_STEP, listenForGestures } from "./gestures.js";

/**
 * @import {Page} from "../main.js"
 * @import {Point} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Moves} from "./gestures.js"
 * @import {Picture} from "./picture.js"
 */

/** The factor by which a page key magnifies a curve. */
const CURVE_LEAP = 4;

/**
 * @param {Page} page @param {HTMLCanvasElement} canvas @param {Picture} picture
 * @param {(point: Point) => void} pick Takes a click on the picture.
 * @returns {(scene: Scene) => void}
 */
export function listenForMoves(page, canvas, picture, pick) {
  /** @type {Moves} */
  const moves = {
    pan(right, down) {
      const { camera, view, curve, isBody } = page.scene();
      if (curve?.shot) page.update({ planeView: curve.shot.camera.pan(curve.shot.view, right, down) });
      else if (!curve && !isBody) page.update({ view: camera.pan(view, right, down) });
    },
    zoom(factor, point, isAimed) {
      const scene = page.scene();
      if (scene.curve?.shot) {
        const { camera, view } = scene.curve.shot;
        const stroke = factor > 1 ? picture.strokeNear(scene, point) : null;
        const planeView = camera.zoom(view, factor, ...steered(camera, factor, point, stroke, isAimed));
        page.update({ planeView, seeksDetail: factor > 1 && !isAimed });
      } else if (!scene.curve && !scene.isBody) page.update({ view: steeredZoom(scene, factor, point, isAimed) });
    },
    level: () => (page.scene().curve ? CURVE_LEAP : page.scene().camera.base),
    whole: () => page.update(WHOLE_VIEW),
    layer: (by) => stepLayer(page, by),
    pick,
  };
  listenForGestures(canvas, moves);
  onClick("zoom-in", () => moves.zoom(ZOOM_STEP, CENTRE, false));
  onClick("zoom-out", () => moves.zoom(1 / ZOOM_STEP, CENTRE, false));
  onClick("fit", moves.whole);
  return ({ isBody }) => {
    for (const id of ["zoom-in", "zoom-out", "fit"]) setEnabled(id, !isBody);
  };
}
