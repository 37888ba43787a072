// Where the camera is, exactly at any zoom. It knows a fractal's shape, but neither its depth nor what its cells hold.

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
const FILL = 0.94;

/**
 * @import {Rule} from "./rule.js"
 * @typedef {{level: number, row: bigint, col: bigint, cell: number}} View
 *   The centre of the screen in the grid at some `level`, and the size of that grid's cells in CSS pixels,
 *   along the block's longer side. The level is only a unit of measure, and says nothing of the depth.
 * @typedef {{r1: bigint, r2: bigint, c1: bigint, c2: bigint}} Window Inclusive bounds, in cells.
 * @typedef {{x: number, y: number, width: number, height: number}} Box In CSS pixels.
 * @typedef {{x: number, y: number}} Point In CSS pixels from the screen's centre.
 */

/** @type {(value: bigint, least: bigint, most: bigint) => bigint} */
const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
/** @type {(pixels: number, cell: number) => bigint} */
const toUnits = (pixels, cell) => BigInt(Math.round((pixels / cell) * Number(UNIT)));
/** @type {(position: bigint, base: number, levels: number) => bigint} */
export const descend = (position, base, levels) =>
  levels < 0 ? position / BigInt(base) ** BigInt(-levels) : position * BigInt(base) ** BigInt(levels);
/** @type {(cell: number) => number} */
export const tidy = (cell) => Number(Math.min(cell, MAX_CELL).toPrecision(6));

/** Moves views of one fractal on one screen. Each method returns a new view. */
export class Camera {
  /** @param {Rule} rule @param {{width: number, height: number}} screen */
  constructor({ size, startSize }, screen) {
    this.block = size;
    this.start = startSize;
    this.width = Math.max(screen.width, 1);
    this.height = Math.max(screen.height, 1);
    /** The magnification of one level. */
    this.base = Math.max(size.rows, size.columns);
  }

  /**
   * The width and height of a cell.
   * @param {number} cell
   */
  #size(cell) {
    /** @type {(base: number, room: number) => number} */
    const along = (base, room) => {
      if (base === 1) return Math.min(STRIP, FILL * room);
      return base === this.base ? cell : SQUARE_CELL * (cell / SQUARE_CELL) ** (Math.log(base) / Math.log(this.base));
    };
    return {
      width: along(this.block.columns, this.width / this.start.columns),
      height: along(this.block.rows, this.height / this.start.rows),
    };
  }

  /**
   * The largest cell at which so many rows and columns fit on the screen.
   * @param {number} rows @param {number} columns
   */
  #fitting(rows, columns) {
    /** @type {(base: number, room: number) => number} */
    const along = (base, room) =>
      base === 1 ? Infinity : SQUARE_CELL * ((FILL * room) / SQUARE_CELL) ** (Math.log(this.base) / Math.log(base));
    return Math.min(along(this.block.rows, this.height / rows), along(this.block.columns, this.width / columns));
  }

  /**
   * The size of a level's cells when the whole grid fits.
   * @param {number} level
   */
  #wholeCell(level) {
    return this.#fitting(this.start.rows, this.start.columns) / this.base ** level;
  }

  /**
   * The deepest level whose cells are at least `least` pixels.
   * @param {View} view @param {number} least
   */
  levelFor(view, least) {
    return Math.max(view.level + Math.floor(Math.log(view.cell / least) / Math.log(this.base) + 1e-4), 0);
  }

  /**
   * The same view, measured at the finest level that can be made out, but no deeper than `deepest`.
   * @param {View} view @param {number} deepest
   * @returns {View}
   */
  #measured(view, deepest) {
    const levels = Math.min(this.levelFor(view, FINE_CELL), deepest) - view.level;
    const [row, col] = [descend(view.row, this.block.rows, levels), descend(view.col, this.block.columns, levels)];
    return { level: view.level + levels, row, col, cell: tidy(view.cell / this.base ** levels) };
  }

  /**
   * The whole grid.
   * @param {number} deepest
   */
  whole(deepest) {
    const [row, col] = [(BigInt(this.start.rows) * UNIT) / 2n, (BigInt(this.start.columns) * UNIT) / 2n];
    return this.#measured({ level: 0, row, col, cell: this.#wholeCell(0) }, deepest);
  }

  /**
   * What to show of a view in a grid of some depth. One that lies within a cell or two is widened to several.
   * @param {View} view @param {number} depth
   * @returns {View}
   */
  within(view, depth) {
    const onGrid = this.pan(view, 0, 0);
    if (view.level <= depth) return onGrid;
    const seen = this.#measured(onGrid, depth);
    const largest = Math.max(this.#wholeCell(depth), this.#fitting(9, 9), view.cell);
    if (seen.cell <= largest) return seen;
    return largest === this.#wholeCell(depth) ? this.whole(depth) : { ...seen, cell: tidy(largest) };
  }

  /**
   * Moves the camera by pixels, keeping the screen's centre on the grid.
   * @param {View} view @param {number} right @param {number} down
   * @returns {View}
   */
  pan(view, right, down) {
    const { width, height } = this.#size(view.cell);
    const row = clamp(
      view.row + toUnits(down, height),
      0n,
      descend(BigInt(this.start.rows) * UNIT, this.block.rows, view.level),
    );
    const col = clamp(
      view.col + toUnits(right, width),
      0n,
      descend(BigInt(this.start.columns) * UNIT, this.block.columns, view.level),
    );
    return { ...view, row, col };
  }

  /**
   * Magnifies about the point `from`, and moves what is there to the point `to`.
   * @param {View} view @param {number} factor @param {Point} from @param {Point} to @param {number} deepest
   */
  zoom(view, factor, from, to, deepest) {
    const cell = Math.max(view.cell * factor, Math.min(view.cell, this.#wholeCell(view.level) / 2));
    const { width, height } = this.#size(view.cell);
    const anchor = {
      level: view.level,
      row: view.row + toUnits(from.y, height),
      col: view.col + toUnits(from.x, width),
      cell,
    };
    return this.pan(this.#measured(anchor, deepest), -to.x, -to.y);
  }

  /**
   * Centres a window of the grid at `depth`, close enough to make out its cells and far enough to see it all.
   * Near an edge it is left off centre, so that the grid still fills the screen.
   * @param {View} view @param {Window} window @param {number} depth
   * @returns {View}
   */
  centre(view, { r1, r2, c1, c2 }, depth) {
    const fits = this.#fitting(Number(r2 - r1) + 3, Number(c2 - c1) + 3);
    const cell = tidy(Math.max(Math.min(Math.max(view.cell / this.base ** (depth - view.level), 20), fits), MIN_CELL));
    /** @type {(ends: bigint, reach: bigint, base: number, cells: number) => bigint} */
    const middle = (ends, reach, base, cells) => {
      const side = descend(BigInt(cells) * UNIT, base, depth);
      return side < 2n * reach ? side / 2n : clamp(((ends + 1n) * UNIT) / 2n, reach, side - reach);
    };
    const { width, height } = this.#size(cell);
    const row = middle(r1 + r2, toUnits((FILL * this.height) / 2, height), this.block.rows, this.start.rows);
    const col = middle(c1 + c2, toUnits((FILL * this.width) / 2, width), this.block.columns, this.start.columns);
    return { level: depth, row, col, cell };
  }

  /**
   * The cells of the grid at `level` that are at least partly on the screen, or within `margin` pixels of it.
   * @param {View} view @param {number} level
   * @returns {Window}
   */
  window(view, level, margin = 0) {
    /** @type {(centre: bigint, reach: bigint, base: number, cells: number) => [bigint, bigint]} */
    const span = (centre, reach, base, cells) => {
      const last = descend(BigInt(cells), base, level) - 1n;
      /** @type {(position: bigint) => bigint} */
      const index = (position) => clamp(descend(position, base, level - view.level) / UNIT, 0n, last);
      return [index(centre - reach), index(centre + reach)];
    };
    const { width, height } = this.#size(view.cell);
    const [r1, r2] = span(view.row, toUnits(this.height / 2 + margin, height), this.block.rows, this.start.rows);
    const [c1, c2] = span(view.col, toUnits(this.width / 2 + margin, width), this.block.columns, this.start.columns);
    return { r1, r2, c1, c2 };
  }

  /**
   * Where a window of the grid at `level` lies on the screen.
   * @param {View} view @param {Window} window @param {number} level
   * @returns {Box}
   */
  place(view, { r1, r2, c1, c2 }, level) {
    const { width, height } = this.#size(view.cell);
    /** @type {(cells: bigint, centre: bigint, base: number) => number} */
    const offset = (cells, centre, base) =>
      Number(descend(cells * UNIT, base, view.level - level) - centre) / Number(UNIT);
    /** @type {(row: bigint) => number} */
    const y = (row) => this.height / 2 + offset(row, view.row, this.block.rows) * height;
    /** @type {(col: bigint) => number} */
    const x = (col) => this.width / 2 + offset(col, view.col, this.block.columns) * width;
    return { x: x(c1), y: y(r1), width: x(c2 + 1n) - x(c1), height: y(r2 + 1n) - y(r1) };
  }

  /**
   * Where the centre of another view, which is measured at the same level, lies in this one.
   * @param {View} view @param {View} other
   * @returns {Point}
   */
  pointOf(view, other) {
    const { width, height } = this.#size(view.cell);
    return {
      x: (Number(other.col - view.col) / Number(UNIT)) * width,
      y: (Number(other.row - view.row) / Number(UNIT)) * height,
    };
  }

  /**
   * The part of a box that is on the screen, which may have no area.
   * @param {Box} box
   * @returns {Box}
   */
  clip({ x, y, width, height }) {
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    return {
      x: left,
      y: top,
      width: Math.min(x + width, this.width) - left,
      height: Math.min(y + height, this.height) - top,
    };
  }
}
