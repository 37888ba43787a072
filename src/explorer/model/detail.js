// Steers a zoom towards detail. Nearly every point of most fractals lies in a hole, so an unguided zoom soon shows nothing.

import { UNIT, descend } from "./camera.js";

/**
 * @import {Rule} from "./rule.js"
 * @import {Scene} from "./state.js"
 * @import {Point, View} from "./camera.js"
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
 * @param {Rule} rule @param {number} level @param {bigint} row @param {bigint} col
 * @returns {{row: bigint, col: bigint} | null}
 */
function nearestLively(rule, level, row, col) {
  const { rows, columns } = rule.size;
  const [lively, blocks] = [livelySymbols(rule), new Map(rule.symbols.map(({ name, block }) => [name, block]))];
  const [rowDigits, colDigits] = [digitsOf(row, rows, level), digitsOf(col, columns, level)];
  const kept = rows * columns > 256 ? 2 : 8;
  /** @type {(cell: Cell) => number} */
  const distance = ({ x, y }) => x * x + y * y;
  /** @type {(grid: string[], at: number, found: Cell[], parent?: Cell) => void} */
  const gather = (grid, at, found, parent) => {
    const scale = parent ? Math.min(FAR / Math.hypot(parent.x, parent.y), 1) : 0;
    const [top, left] = [
      (parent?.y ?? 0) * scale * rows - (rowDigits[at] ?? 0),
      (parent?.x ?? 0) * scale * columns - (colDigits[at] ?? 0),
    ];
    grid.forEach((text, row) => {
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
  gather(rule.start, 0, nearest);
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
  return path.length > 0 ? path.reduceRight(enter, { row: 0n, col: 0n }) : null;
}

/**
 * The view moved onto the detail nearest its centre, at the same zoom.
 * @param {Scene} scene @param {View} view
 * @returns {View | null} `null` if the fractal has none.
 */
export function onDetail({ fractal: { rule }, deepest }, view) {
  // A cell of the last level shows nothing of what is below it, but its parent does.
  const level = Math.max(Math.min(view.level, deepest - 1), 0);
  const [row, col] = [
    descend(view.row, rule.size.rows, level - view.level) / UNIT,
    descend(view.col, rule.size.columns, level - view.level) / UNIT,
  ];
  const found = nearestLively(rule, level, row, col);
  if (!found) return null;
  /** @type {(found: bigint, wanted: bigint, position: bigint, base: number) => bigint} */
  const centre = (found, wanted, position, base) =>
    found === wanted ? position : descend(found * UNIT + UNIT / 2n, base, view.level - level);
  return {
    ...view,
    row: centre(found.row, row, view.row, rule.size.rows),
    col: centre(found.col, col, view.col, rule.size.columns),
  };
}

/**
 * Zooms about a point or, with none, about the screen's centre. On the way in, nearby detail is drawn to it.
 * @param {Scene} scene @param {number} factor @param {Point | null} pointer
 */
export function steeredZoom(scene, factor, pointer) {
  const { camera, view, deepest } = scene;
  const point = pointer ?? { x: 0, y: 0 };
  const aimed = camera.pan(view, point.x, point.y);
  const detail = factor > 1 && view.level < deepest ? onDetail(scene, aimed) : null;
  if (detail) {
    const from = camera.pointOf(view, detail);
    const isNear = pointer
      ? Math.hypot(from.x - point.x, from.y - point.y) <= REACH
      : Math.abs(from.x) <= camera.width / 2 && Math.abs(from.y) <= camera.height / 2;
    if (isNear)
      return camera.zoom(
        view,
        factor,
        from,
        { x: point.x + (from.x - point.x) / factor, y: point.y + (from.y - point.y) / factor },
        deepest,
      );
  }
  return camera.zoom(view, factor, point, point, deepest);
}
