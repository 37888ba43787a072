// Turns drags, wheels, pinches and keys into pans and zooms.

import { ARROWS } from "../widgets/cells.js";

/**
 * @import {Point} from "../model/camera.js"
 * @typedef {object} Moves
 * @property {(right: number, down: number) => void} pan Moves the camera.
 * @property {(factor: number, point: Point, isAimed: boolean) => void} zoom `isAimed` says that this very point is meant.
 * @property {() => number} level The factor that zooms by one level.
 * @property {() => void} whole
 * @property {(by: number) => void} layer Goes so many layers further into a solid.
 * @property {(point: Point) => void} pick Takes a click or a tap.
 */

export const ZOOM_STEP = 1.5;
/** @type {Point} */
export const CENTRE = { x: 0, y: 0 };
/** @type {Record<string, number>} */
const LAYER_KEYS = { "[": -1, "]": 1, ",": -1, ".": 1 };
const PAN_STEP = 60;
/** A pointer that moves no more pixels than this has clicked, and not dragged. */
const CLICK_SLACK = 4;

/** @param {HTMLCanvasElement} canvas @param {Moves} moves */
export function listenForGestures(canvas, moves) {
  /** @type {Map<number, Point>} */
  const pressed = new Map();
  /** Where the mouse rests, for zooming by key. */
  let hover = CENTRE;
  /** @type {Point | null} Where a press began, for as long as it may be a click. */
  let click = null;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
  };
  /** The middle of the first two pointers, and the distance between them. */
  const grip = () => {
    const [one = { x: 0, y: 0 }, two = one] = pressed.values();
    return { x: (one.x + two.x) / 2, y: (one.y + two.y) / 2, spread: Math.hypot(one.x - two.x, one.y - two.y) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    click = pressed.size === 0 ? pointOf(event) : null;
    pressed.set(event.pointerId, pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") hover = pointOf(event);
    if (!pressed.has(event.pointerId)) return;
    if (click && Math.hypot(pointOf(event).x - click.x, pointOf(event).y - click.y) <= CLICK_SLACK) return;
    click = null;
    const before = grip();
    pressed.set(event.pointerId, pointOf(event));
    const after = grip();
    if (before.x !== after.x || before.y !== after.y) moves.pan(before.x - after.x, before.y - after.y);
    if (before.spread > 0 && after.spread > 0) moves.zoom(after.spread / before.spread, after, true);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(end, (event) => {
      if (pressed.delete(event.pointerId) && click && end === "pointerup") moves.pick(click);
      click = null;
    });
  }
  canvas.addEventListener("pointerleave", () => (hover = CENTRE));

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
      // A touchpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
      const doublings = Math.min(Math.max(-pixels / (event.ctrlKey ? 80 : 240), -2), 2);
      if (doublings !== 0) moves.zoom(2 ** doublings, pointOf(event), true);
    },
    { passive: false },
  );

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, number>} */
    const factors = {
      "+": ZOOM_STEP,
      "=": ZOOM_STEP,
      "-": 1 / ZOOM_STEP,
      PageUp: moves.level(),
      PageDown: 1 / moves.level(),
    };
    const [arrow, factor] = [ARROWS[event.key], factors[event.key]];
    if (arrow) moves.pan(arrow[1] * PAN_STEP, arrow[0] * PAN_STEP);
    else if (factor) moves.zoom(factor, hover, false);
    else if (event.key in LAYER_KEYS) moves.layer(LAYER_KEYS[event.key] ?? 0);
    else if (event.key === "Home") moves.whole();
    else return;
    event.preventDefault();
  });
}
