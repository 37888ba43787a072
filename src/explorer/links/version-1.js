// What a link of version 1 shows. Its view is measured at its depth, and it may leave any part of it out.

import { descend } from "../model/axis.js";
import { FINE_CELL, MIN_CELL, UNIT, tidy } from "../model/camera.js";

/**
 * @import {Fractal} from "../model/fractal.js"
 * @import {View} from "../model/camera.js"
 */

/** The widest whole grid that a link from a desktop holds, in pixels. */
const DESKTOP = 1400;
/** A stage whose shorter side is under this is smaller than a desktop's. */
const SMALL = 700;
/** On a desktop, a grid that passes the stage by less than this factor is too small to have been zoomed into. */
const UNZOOMED = 1.35;

/**
 * @param {Partial<View> & {depth?: number}} given @param {Fractal} fractal Its blocks are square or one row, and its start is one cell.
 * @param {{width: number, height: number}} screen @param {number} maxDepth
 * @returns {{depth: number | null, view: View | null}}
 */
export function placeOfVersion1(given, fractal, screen, maxDepth) {
  const [rows, columns] = [fractal.axes.rows.base, fractal.axes.columns.base];
  const side = rows === 1 ? screen.width : Math.min(screen.width, screen.height);
  const room = 0.94 * side;
  let finest = 0;
  while (finest < maxDepth && columns > 1 && room / columns ** (finest + 1) >= (finest < 2 ? MIN_CELL : FINE_CELL))
    finest++;
  const depth = given.depth ?? finest;
  const [middleRow, middleCol] = [descend(UNIT, rows, depth) / 2n, descend(UNIT, columns, depth) / 2n];
  const wholeCell = room / columns ** depth;

  if ([given.row, given.col, given.cell].every((part) => part === undefined) && wholeCell >= MIN_CELL) {
    // With no depth either, it follows the zoom, unless that would show less than this.
    return { depth: given.depth ?? (wholeCell < FINE_CELL ? depth : null), view: null };
  }
  const usual =
    wholeCell < MIN_CELL
      ? { ...focus(fractal, depth), cell: FINE_CELL }
      : { row: middleRow, col: middleCol, cell: tidy(wholeCell) };
  const view = {
    level: depth,
    row: given.row ?? usual.row,
    col: given.col ?? usual.col,
    cell: given.cell ?? usual.cell,
  };
  const pixels = view.cell * columns ** depth;
  const wasWhole = view.row === middleRow && view.col === middleCol && pixels <= DESKTOP;
  const isCropped = side < SMALL ? pixels > room : pixels > side && pixels < UNZOOMED * side;
  return { depth, view: wasWhole && isCropped ? null : view };
}

/**
 * Where a grid too fine to see whole is shown: in the copy of the whole that is nearest the middle, and within that
 * always in the copy that leans back towards the middle.
 * @param {Fractal} fractal @param {number} depth
 */
function focus({ rule: { symbols }, axes, figure }, depth) {
  const size = { rows: axes.rows.base, columns: axes.columns.base };
  const block = symbols.find(({ name }) => name === figure)?.block ?? [];
  const copies = block.flatMap((text, row) =>
    [...text].flatMap((symbol, col) => (symbol === figure ? [{ row, col }] : [])),
  );
  /** @type {(row: number, col: number) => {row: number, col: number}} */
  const nearest = (row, col) => {
    const distances = copies.map((copy) => Math.hypot(copy.row - row, copy.col - col));
    return copies[distances.indexOf(Math.min(...distances))] ?? { row: 0, col: 0 };
  };
  const first = nearest((size.rows - 1) / 2, (size.columns - 1) / 2);
  const rest = nearest(size.rows - 1 - first.row, size.columns - 1 - first.col);
  /** @type {(first: number, rest: number, base: number) => bigint} */
  const position = (first, rest, base) =>
    base === 1 ? UNIT / 2n : descend(BigInt(first * (base - 1) + rest) * UNIT, base, depth) / BigInt(base * (base - 1));
  return { row: position(first.row, rest.row, size.rows), col: position(first.col, rest.col, size.columns) };
}
