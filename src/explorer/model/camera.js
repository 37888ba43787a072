// Where the camera is, exactly at any zoom. It knows a fractal's axes, but neither its depth nor what its cells hold.

/** Positions are whole thousandths of a cell, so that a link holds them exactly. */
export const UNIT = 1000n;
/** In CSS pixels: the smallest cell that the automatic depth leaves, and the smallest and largest that are drawn. */
export const FINE_CELL = 2;
export const MIN_CELL = 1;
export const MAX_CELL = 2000;
/** Under a block that is not square, each axis is magnified at its own rate. Cells are square at this size. */
const SQUARE_CELL = 12;
/** The thickness of a fractal whose blocks are one cell thick. */
const STRIP = 96;
/** The share of the screen that the whole grid takes. */
export const FILL = 0.94;

/**
 * @import {Axis} from "./axis.js"
 * @typedef {{level: number, row: bigint, col: bigint, cell: number}} View
 *   The centre of the screen in the grid at some `level`, and the size of that grid's cells in CSS pixels,
 *   along the axis that grows faster. The level is only a unit of measure, and says nothing of the depth.
 * @typedef {{r1: bigint, r2: bigint, c1: bigint, c2: bigint}} Window Inclusive bounds, in cells.
 * @typedef {{x: number, y: number, width: number, height: number}} Box In CSS pixels.
 * @typedef {{x: number, y: number}} Point In CSS pixels from the screen's centre.
 * @typedef {{width: number, height: number}} Screen In CSS pixels.
 */

/** @type {(value: bigint, least: bigint, most: bigint) => bigint} */
export const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
/** @type {(pixels: number, cell: number) => bigint} */
const toUnits = (pixels, cell) => BigInt(Math.round((pixels / cell) * Number(UNIT)));
/** @type {(cell: number) => number} */
export const tidy = (cell) => Number(Math.min(cell, MAX_CELL).toPrecision(6));

/** Moves views of one fractal on one screen. Each method returns a new view. */
export class Camera {
  #rows;
  #columns;
  #faster;

  /** @param {{rows: Axis, columns: Axis}} axes @param {Screen} screen @param {number} deepest The last level to use. */
  constructor({ rows, columns }, screen, deepest) {
    this.#rows = rows;
    this.#columns = columns;
    this.#faster = rows.rate > columns.rate ? rows : columns;
    this.width = Math.max(screen.width, 1);
    this.height = Math.max(screen.height, 1);
    this.deepest = deepest;
    /** About the magnification of one level. */
    this.base = this.#faster.base > 1 ? this.#faster.base : Math.max(Math.exp(this.#faster.rate), 1.5);
  }

  /**
   * A zoom magnifies an axis by its own factor to this power. It is 0 for the thickness of a strip.
   * @param {Axis} axis
   */
  #power(axis) {
    if (axis === this.#faster) return 1;
    return this.#faster.rate > 0 ? axis.rate / this.#faster.rate : Number(axis.length(0) > 1n);
  }

  /**
   * The width and height of a cell.
   * @param {View} view
   */
  #size({ cell, level }) {
    /** @type {(axis: Axis, room: number) => number} */
    const along = (axis, room) => {
      const power = this.#power(axis);
      if (power === 0) return Math.min(STRIP, (FILL * room) / Number(axis.length(level)));
      return power === 1 ? cell : SQUARE_CELL * (cell / SQUARE_CELL) ** power;
    };
    return { width: along(this.#columns, this.width), height: along(this.#rows, this.height) };
  }

  /**
   * The largest cell at which so many rows and columns fit on the screen.
   * @param {number} rows @param {number} columns
   */
  #fitting(rows, columns) {
    /** @type {(axis: Axis, room: number) => number} */
    const along = (axis, room) =>
      this.#power(axis) === 0 ? Infinity : SQUARE_CELL * ((FILL * room) / SQUARE_CELL) ** (1 / this.#power(axis));
    return Math.min(along(this.#rows, this.height / rows), along(this.#columns, this.width / columns));
  }

  /**
   * The size of a level's cells when the whole grid fits.
   * @param {number} level
   */
  #wholeCell(level) {
    return this.#fitting(Math.exp(this.#rows.logLength(level)), Math.exp(this.#columns.logLength(level)));
  }

  /**
   * The size of another level's cells in a view.
   * @param {View} view @param {number} level
   */
  cellAt(view, level) {
    return view.cell * Math.exp(this.#faster.logLength(view.level) - this.#faster.logLength(level));
  }

  /**
   * The deepest level whose cells are at least `least` pixels.
   * @param {(level: number) => number} cellAt @param {number} least @param {number} near A level to search from.
   */
  #finest(cellAt, least, near) {
    // Sizes are rounded, so one that is a hair too small still counts.
    const isLarge = (/** @type {number} */ level) => cellAt(level) >= 0.9999 * least;
    let level = Math.min(near, this.deepest);
    while (level > 0 && !isLarge(level)) level--;
    while (level < this.deepest && isLarge(level + 1)) level++;
    return level;
  }

  /**
   * The deepest level whose cells in a view are at least `least` pixels.
   * @param {View} view @param {number} least
   */
  levelFor(view, least) {
    return this.#finest((level) => this.cellAt(view, level), least, view.level);
  }

  /**
   * The same view, measured at the finest level that can be made out.
   * @param {View} view
   * @returns {View}
   */
  #measured(view) {
    const level = this.levelFor(view, FINE_CELL);
    const row = this.#rows.convert(view.row, view.level, level);
    const col = this.#columns.convert(view.col, view.level, level);
    return { level, row, col, cell: tidy(this.cellAt(view, level)) };
  }

  /**
   * The whole grid.
   * @returns {View}
   */
  whole() {
    const level = this.#finest((level) => this.#wholeCell(level), FINE_CELL, 0);
    const [row, col] = [(this.#rows.length(level) * UNIT) / 2n, (this.#columns.length(level) * UNIT) / 2n];
    return { level, row, col, cell: tidy(this.#wholeCell(level)) };
  }

  /**
   * What to show of a view that may be deeper than the grid. One that lies within a cell or two is widened to several.
   * @param {View} view
   * @returns {View}
   */
  within(view) {
    const onGrid = this.pan(view, 0, 0);
    if (view.level <= this.deepest) return onGrid;
    const [seen, wholeCell] = [this.#measured(onGrid), this.#wholeCell(this.deepest)];
    const largest = Math.max(wholeCell, this.#fitting(9, 9), view.cell);
    if (seen.cell <= largest) return seen;
    return largest === wholeCell ? this.whole() : { ...seen, cell: tidy(largest) };
  }

  /**
   * A view from another screen, made smaller if this one would not hold all that it showed there.
   * @param {View} view @param {Screen} other
   * @returns {View}
   */
  holding(view, other) {
    const { width, height } = this.#size(view);
    const rows = Math.min(other.height / height, 2 * Math.exp(this.#rows.logLength(view.level)));
    const columns = Math.min(other.width / width, 2 * Math.exp(this.#columns.logLength(view.level)));
    const cell = tidy(this.#fitting(FILL * rows, FILL * columns));
    // A screen's size is rounded in a link.
    return cell < 0.995 * view.cell ? this.#measured({ ...view, cell }) : view;
  }

  /**
   * Moves the camera by pixels, keeping the screen's centre on the grid.
   * @param {View} view @param {number} right @param {number} down
   * @returns {View}
   */
  pan(view, right, down) {
    const { width, height } = this.#size(view);
    const row = clamp(view.row + toUnits(down, height), 0n, this.#rows.length(view.level) * UNIT);
    const col = clamp(view.col + toUnits(right, width), 0n, this.#columns.length(view.level) * UNIT);
    return { ...view, row, col };
  }

  /**
   * Magnifies about the point `from`, and moves what is there to the point `to`.
   * @param {View} view @param {number} factor @param {Point} from @param {Point} to
   */
  zoom(view, factor, from, to) {
    const cell = Math.max(view.cell * factor, Math.min(view.cell, this.#wholeCell(view.level) / 2));
    const { width, height } = this.#size(view);
    const [row, col] = [view.row + toUnits(from.y, height), view.col + toUnits(from.x, width)];
    return this.pan(this.#measured({ level: view.level, row, col, cell }), -to.x, -to.y);
  }

  /**
   * Centres a window of the grid at `level`, close enough to make out its cells and far enough to see it all.
   * Near an edge it is left off centre, so that the grid still fills the screen.
   * @param {View} view @param {Window} window @param {number} level
   * @returns {View}
   */
  centre(view, { r1, r2, c1, c2 }, level) {
    const fits = this.#fitting(Number(r2 - r1) + 3, Number(c2 - c1) + 3);
    const cell = tidy(Math.max(Math.min(Math.max(this.cellAt(view, level), 20), fits), MIN_CELL));
    /** @type {(ends: bigint, reach: bigint, axis: Axis) => bigint} */
    const middle = (ends, reach, axis) => {
      const side = axis.length(level) * UNIT;
      return side < 2n * reach ? side / 2n : clamp(((ends + 1n) * UNIT) / 2n, reach, side - reach);
    };
    const { width, height } = this.#size({ ...view, level, cell });
    const row = middle(r1 + r2, toUnits((FILL * this.height) / 2, height), this.#rows);
    const col = middle(c1 + c2, toUnits((FILL * this.width) / 2, width), this.#columns);
    return { level, row, col, cell };
  }

  /**
   * The cells of the grid at `level` that are at least partly on the screen, or within `margin` pixels of it.
   * @param {View} view @param {number} level
   * @returns {Window}
   */
  window(view, level, margin = 0) {
    /** @type {(centre: bigint, reach: bigint, axis: Axis) => [bigint, bigint]} */
    const span = (centre, reach, axis) => {
      const last = axis.length(level) - 1n;
      /** @type {(position: bigint) => bigint} */
      const index = (position) => clamp(axis.convert(position, view.level, level) / UNIT, 0n, last);
      return [index(centre - reach), index(centre + reach)];
    };
    const { width, height } = this.#size(view);
    const [r1, r2] = span(view.row, toUnits(this.height / 2 + margin, height), this.#rows);
    const [c1, c2] = span(view.col, toUnits(this.width / 2 + margin, width), this.#columns);
    return { r1, r2, c1, c2 };
  }

  /**
   * Where a window of the grid at `level` lies on the screen.
   * @param {View} view @param {Window} window @param {number} level
   * @returns {Box}
   */
  place(view, { r1, r2, c1, c2 }, level) {
    const { width, height } = this.#size(view);
    /** @type {(cells: bigint, centre: bigint, axis: Axis) => number} */
    const offset = (cells, centre, axis) =>
      Number(axis.convert(cells * UNIT, level, view.level) - centre) / Number(UNIT);
    /** @type {(row: bigint) => number} */
    const y = (row) => this.height / 2 + offset(row, view.row, this.#rows) * height;
    /** @type {(col: bigint) => number} */
    const x = (col) => this.width / 2 + offset(col, view.col, this.#columns) * width;
    return { x: x(c1), y: y(r1), width: x(c2 + 1n) - x(c1), height: y(r2 + 1n) - y(r1) };
  }

  /**
   * Where the centre of another view, which is measured at the same level, lies in this one.
   * @param {View} view @param {View} other
   * @returns {Point}
   */
  pointOf(view, other) {
    const { width, height } = this.#size(view);
    return {
      x: (Number(other.col - view.col) / Number(UNIT)) * width,
      y: (Number(other.row - view.row) / Number(UNIT)) * height,
    };
  }
}

/**
 * The part of a box that is on the screen, which may have no area.
 * @param {Box} box @param {Screen} screen
 * @returns {Box}
 */
export function clip({ x, y, width, height }, screen) {
  const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
  return {
    x: left,
    y: top,
    width: Math.min(x + width, screen.width) - left,
    height: Math.min(y + height, screen.height) - top,
  };
}
