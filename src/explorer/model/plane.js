// Where the camera is on a curve's plane, exactly at any zoom.

import { FILL, MAX_CELL, clamp } from "./camera.js";

/** Coordinates are whole millionths of a step. */
const PLACES = 6;
const UNIT = 10 ** PLACES;
/** A curve that is smaller than this many steps is framed as if it were so large. */
const LEAST_SIZE = 1;

/**
 * @import {Box, Point, Screen} from "./camera.js"
 * @typedef {{x: bigint, y: bigint}} Place
 * @typedef {{x1: bigint, x2: bigint, y1: bigint, y2: bigint}} Extent
 * @typedef {Place & {level: number, turn: number, zoom: number}} PlaneView
 *   The centre of the screen, on the curve of depth `level` when that is turned by `turn` degrees. A step is 2^`zoom`
 *   CSS pixels long. At depth 1,000 that length itself could be too small for a float.
 */

/**
 * The base-2 logarithm of a positive integer of any size.
 * @param {bigint} value
 */
export function log2(value) {
  const digits = value.toString(16);
  return Math.log2(parseInt(digits.slice(0, 13), 16)) + 4 * Math.max(digits.length - 13, 0);
}

/**
 * The coordinate that a decimal stands for, or `null` if the text is none.
 * @param {string} text
 */
export function readCoordinate(text) {
  const [, whole, fraction = ""] = /^(-?\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  return whole ? BigInt(whole + fraction.padEnd(PLACES, "0").slice(0, PLACES)) : null;
}

/** @param {bigint} value */
export function writeCoordinate(value) {
  const digits = String(value < 0n ? -value : value).padStart(PLACES + 1, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`.replace(/\.?0*$/, "");
}

/**
 * The length of so many pixels, in the unit of coordinates.
 * @param {number} pixels @param {number} zoom
 */
export function toLength(pixels, zoom) {
  const shift = Math.max(Math.floor(-zoom), 0);
  return BigInt(Math.round(pixels * UNIT * 2 ** (-zoom - shift))) << BigInt(shift);
}

/** @param {bigint} length @param {number} zoom */
function toPixels(length, zoom) {
  const shift = Math.max(Math.floor(-zoom), 0);
  return (Number(length >> BigInt(shift)) / UNIT) * 2 ** (zoom + shift);
}

/**
 * A zoom with no more digits than a link holds.
 * @param {number} zoom
 */
export const tidyZoom = (zoom) => Number(zoom.toFixed(6));

export const MAX_ZOOM = tidyZoom(Math.log2(MAX_CELL));

/** Moves views of one curve at one depth, on one screen. Each method returns a new view. */
export class PlaneCamera {
  #extent;

  /** @param {Extent} extent @param {Screen} screen */
  constructor(extent, screen) {
    this.#extent = extent;
    this.width = Math.max(screen.width, 1);
    this.height = Math.max(screen.height, 1);
  }

  #wholeZoom() {
    const { x1, x2, y1, y2 } = this.#extent;
    /** @type {(side: bigint, room: number) => number} */
    const fitting = (side, room) =>
      Math.log2(FILL * room) - Math.max(log2(side) - Math.log2(UNIT), Math.log2(LEAST_SIZE));
    return Math.min(fitting(x2 - x1, this.width), fitting(y2 - y1, this.height));
  }

  /**
   * @param {number} level
   * @returns {PlaneView}
   */
  whole(level) {
    const { x1, x2, y1, y2 } = this.#extent;
    return { level, turn: 0, x: (x1 + x2) / 2n, y: (y1 + y2) / 2n, zoom: tidyZoom(this.#wholeZoom()) };
  }

  /**
   * Moves the camera by pixels, keeping the screen's centre in the box around the curve.
   * @param {PlaneView} view @param {number} right @param {number} down
   * @returns {PlaneView}
   */
  pan(view, right, down) {
    const { x1, x2, y1, y2 } = this.#extent;
    const [x, y] = [view.x + toLength(right, view.zoom), view.y - toLength(down, view.zoom)];
    return { ...view, x: clamp(x, x1, x2), y: clamp(y, y1, y2) };
  }

  /**
   * Magnifies about the point `from`, and moves what is there to the point `to`.
   * @param {PlaneView} view @param {number} factor @param {Point} from @param {Point} to
   */
  zoom(view, factor, from, to) {
    const zoom = Math.max(view.zoom + Math.log2(factor), Math.min(view.zoom, this.#wholeZoom() - 1));
    return this.pan({ ...view, ...this.placeAt(view, from), zoom: tidyZoom(zoom) }, -to.x, -to.y);
  }

  /**
   * What lies under a point of the screen.
   * @param {PlaneView} view @param {Point} point
   * @returns {Place}
   */
  placeAt(view, point) {
    return { x: view.x + toLength(point.x, view.zoom), y: view.y - toLength(point.y, view.zoom) };
  }

  /**
   * What the screen shows.
   * @param {PlaneView} view
   * @returns {Extent}
   */
  edges({ x, y, zoom }) {
    const [across, up] = [toLength(this.width / 2, zoom), toLength(this.height / 2, zoom)];
    return { x1: x - across, x2: x + across, y1: y - up, y2: y + up };
  }

  /**
   * Where the picture of another view of the same curve lies on the screen.
   * @param {PlaneView} view @param {PlaneView} other @param {Screen} screen The one that the picture was made for.
   * @returns {Box}
   */
  place(view, other, screen) {
    const scale = 2 ** (other.zoom < view.zoom - 99 ? 99 : view.zoom - other.zoom);
    const [width, height] = [scale * screen.width, scale * screen.height];
    const [right, up] = [toPixels(other.x - view.x, view.zoom), toPixels(other.y - view.y, view.zoom)];
    return { x: (this.width - width) / 2 + right, y: (this.height - height) / 2 - up, width, height };
  }
}
