// Steers a zoom towards detail. Nearly every point of most fractals lies in a hole, so an unguided zoom soon shows nothing.
// It follows a cell by its digits, so it needs blocks of one size.

import { descend } from "./axis.js";
import { UNIT } from "./camera.js";
import { layersOf } from "./grid.js";

/**
 * @import {Rule} from "./rule.js"
 * @import {Size} from "./grid.js"
 * @import {Scene} from "./scene.js"
 * @import {Point, Screen, View} from "./camera.js"
 * @typedef {{symbol: string, row: number, col: number, y: number, x: number, parent?: Cell}} Cell
 *   Its place in its parent's block, and how many cells its centre is from the target's.
 */

/** Detail within this many pixels of the pointer is taken to be what it is aimed at. */
const REACH = 48;
/** Past this many cells only the direction to the target matters. */
const FAR = 1e6;

/**
 * The symbols that never become all alike, however often they are substituted.
 * @param {Rule} rule
 */
function livelySymbols({ symbols }) {
  const children = new Map(symbols.map(({ name, block }) => [name, [...new Set(block.join(""))]]));
  /** @type {(names: string[], levels: number) => string[]} */
  const below = (names, levels) =>
    levels ? below([...new Set(names.flatMap((name) => children.get(name) ?? []))], levels - 1) : names;
  return new Set([...children.keys()].filter((name) => below([name], 2 * symbols.length).length > 1));
}

/**
 * A coordinate's place in the start, and then its digit at each level.
 * @param {bigint} index @param {number} base @param {number} level
 */
function digitsOf(index, base, level) {
  const digits = [];
  for (let left = level; left > 0; left--, index /= BigInt(base)) digits.push(Number(index % BigInt(base)));
  return [Number(index), ...digits.reverse()];
}

/**
 * A cell of the grid at `level` that has detail at every depth, about the nearest to a given one.
 * It goes down from the start, keeping the few nearest at each level.
 * @param {Rule} rule @param {Size} block @param {number} level @param {bigint} row @param {bigint} col
 * @param {number[]} layerDigits The layer of the start, and of each block below it, that is looked at.
 * @returns {{row: bigint, col: bigint, symbol: string} | null}
 */
function nearestLively(rule, { rows, columns }, level, row, col, layerDigits) {
  const lively = livelySymbols(rule);
  const blocks = new Map(rule.symbols.map(({ name, block }) => [name, layersOf(block)]));
  const [rowDigits, colDigits] = [digitsOf(row, rows, level), digitsOf(col, columns, level)];
  const kept = rows * columns > 256 ? 2 : 8;
  /** @type {(cell: Cell) => number} */
  const distance = ({ x, y }) => x * x + y * y;
  /** @type {(layers: string[][], at: number, found: Cell[], parent?: Cell) => void} */
  const gather = (layers, at, found, parent) => {
    const scale = parent ? Math.min(FAR / Math.hypot(parent.x, parent.y), 1) : 0;
    const [top, left] = [
      (parent?.y ?? 0) * scale * rows - (rowDigits[at] ?? 0),
      (parent?.x ?? 0) * scale * columns - (colDigits[at] ?? 0),
    ];
    layers[layerDigits[at] ?? 0]?.forEach((text, row) => {
      for (let col = 0; col < text.length; col++) {
        const cell = { symbol: text.charAt(col), row, col, y: top + row, x: left + col, parent };
        if (!lively.has(cell.symbol)) continue;
        const place = found.findIndex((other) => distance(other) > distance(cell));
        found.splice(place < 0 ? found.length : place, 0, cell);
        found.length = Math.min(found.length, kept);
      }
    });
  };

  /** @type {Cell[]} */
  let nearest = [];
  gather(layersOf(rule.start), 0, nearest);
  for (let at = 1; at <= level; at++) {
    const parents = nearest;
    nearest = [];
    for (const parent of parents) gather(blocks.get(parent.symbol) ?? [], at, nearest, parent);
  }
  const path = [];
  for (let cell = nearest[0]; cell; cell = cell.parent) path.push(cell);
  /** @type {(above: {row: bigint, col: bigint}, cell: Cell) => {row: bigint, col: bigint}} */
  const enter = (above, cell) => ({
    row: above.row * BigInt(rows) + BigInt(cell.row),
    col: above.col * BigInt(columns) + BigInt(cell.col),
  });
  return path[0] ? { ...path.reduceRight(enter, { row: 0n, col: 0n }), symbol: path[0].symbol } : null;
}

/**
 * The corner in a block at which unlike cells meet, that is nearest to a point. All are in cells from its top left.
 * @param {string[]} block @param {number} row @param {number} col
 */
function nearestCorner(block, row, col) {
  let nearest = { row, col, distance: Infinity };
  for (const [y, text] of block.entries()) {
    for (const [x, cell] of [...text].entries()) {
      const distance = Math.hypot(y - row, x - col);
      const isEdge = (text[x - 1] ?? cell) !== cell || (block[y - 1]?.[x] ?? cell) !== cell;
      if (isEdge && distance < nearest.distance) nearest = { row: y, col: x, distance };
    }
  }
  return nearest;
}

/**
 * The view moved onto the detail nearest its centre, at the same zoom.
 * @param {Scene} scene @param {View} view
 * @returns {View | null} `null` if none is known.
 */
export function onDetail({ fractal: { rule, block, axes }, camera, layer, depth }, view) {
  if (!block || camera.deepest === 0) return null;
  // A cell of the last level shows nothing of what is below it, but its parent does.
  const level = Math.min(view.level, camera.deepest - 1);
  const [row, col] = [
    axes.rows.convert(view.row, view.level, level),
    axes.columns.convert(view.col, view.level, level),
  ];
  const layerDigits = digitsOf(axes.layers.convert(layer ?? 0n, depth, level + 1), block.layers, level + 1);
  const found = nearestLively(rule, block, level, row / UNIT, col / UNIT, layerDigits);
  if (!found) return null;

  if (level === view.level) {
    /** @type {(found: bigint, position: bigint) => bigint} */
    const centre = (found, position) => (found === position / UNIT ? position : found * UNIT + UNIT / 2n);
    return { ...view, row: centre(found.row, view.row), col: centre(found.col, view.col) };
  }
  // At the last level, cells only grow larger. Just a corner between unlike ones stays detail however large they are.
  const [top, left] = [descend(found.row * UNIT, block.rows, 1), descend(found.col * UNIT, block.columns, 1)];
  const cells = layersOf(rule.symbols.find(({ name }) => name === found.symbol)?.block ?? [])[layerDigits.at(-1) ?? 0];
  /** @type {(units: bigint, side: number) => number} */
  const inBlock = (units, side) => Math.min(Math.max(Number(units) / Number(UNIT), 0), side);
  const corner = nearestCorner(
    cells ?? [],
    inBlock(view.row - top, block.rows),
    inBlock(view.col - left, block.columns),
  );
  /** @type {(first: bigint, offset: number, side: number, position: bigint) => bigint} */
  const place = (first, offset, side, position) => (side > 1 ? first + BigInt(Math.round(offset)) * UNIT : position);
  return {
    ...view,
    row: place(top, corner.row, block.rows, view.row),
    col: place(left, corner.col, block.columns, view.col),
  };
}

/**
 * Zooms about a point. On the way in, detail is drawn to it.
 * @param {Scene} scene @param {number} factor @param {Point} point
 * @param {boolean} isAimed Whether the user means that very point, so that only detail close to it may be drawn in.
 */
export function steeredZoom(scene, factor, point, isAimed) {
  const { camera, view } = scene;
  const mayBeSteered = factor > 1 && !(isAimed && view.level === camera.deepest);
  const detail = mayBeSteered ? onDetail(scene, camera.pan(view, point.x, point.y)) : null;
  return camera.zoom(view, factor, ...steered(camera, factor, point, detail && camera.pointOf(view, detail), isAimed));
}

/**
 * The point to magnify about, and the point to move it to, so that some `detail` is drawn towards the `point` of a zoom.
 * @param {Screen} screen @param {number} factor @param {Point} point @param {Point | null} detail @param {boolean} isAimed
 * @returns {[Point, Point]}
 */
export function steered(screen, factor, point, detail, isAimed) {
  const from = detail ?? point;
  const isNear = isAimed
    ? Math.hypot(from.x - point.x, from.y - point.y) <= REACH
    : Math.abs(from.x) <= screen.width / 2 && Math.abs(from.y) <= screen.height / 2;
  if (!isNear) return [point, point];
  return [from, { x: point.x + (from.x - point.x) / factor, y: point.y + (from.y - point.y) / factor }];
}
