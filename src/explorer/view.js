// Where the camera is, exactly at any depth. Nothing here knows what the cells hold.

/** Positions are whole thousandths of a cell, so that a link holds them exactly. */
export const UNIT = 1000n;
/** The smallest cell that zooming leaves, and the smallest and largest at all, in CSS pixels. */
const FINE_CELL = 2;
export const MIN_CELL = 1;
export const MAX_CELL = 2000;
/** The height of a fractal that is one row at every depth. */
const STRIP_HEIGHT = 96;

/**
 * @typedef {{depth: number, row: bigint, col: bigint, cell: number}} View
 *   The position at the centre of the screen, and a cell's width in CSS pixels.
 * @typedef {{r1: bigint, r2: bigint, c1: bigint, c2: bigint}} Window Inclusive bounds, in cells.
 * @typedef {{x: number, y: number, width: number, height: number}} Box In CSS pixels.
 * @typedef {{x: number, y: number}} Point In CSS pixels from the screen's centre.
 * @typedef {{block: {rows: number, columns: number}, copies: {row: number, col: number}[]}} Shape
 *   A block, which is square or a single row, and the cells in it that are copies of the whole.
 */

/** @type {(value: bigint, least: bigint, most: bigint) => bigint} */
const clamp = (value, least, most) => (value < least ? least : value > most ? most : value);
/** @type {(pixels: number, cell: number) => bigint} */
const toUnits = (pixels, cell) => BigInt(Math.round((pixels / cell) * Number(UNIT)));
/** @type {(base: number, depth: number) => bigint} */
const side = (base, depth) => BigInt(base) ** BigInt(depth);
/** @type {(position: bigint, base: number, levels: number) => bigint} */
const descend = (position, base, levels) =>
  levels < 0 ? position / side(base, -levels) : position * side(base, levels);
/** @type {(cell: number) => number} */
const tidy = (cell) => Number(Math.min(Math.max(cell, MIN_CELL), MAX_CELL).toPrecision(6));

/** Moves views of one fractal on one screen. Each method returns a new view. */
export class Camera {
  /**
   * @param {Shape} shape
   * @param {{width: number, height: number}} screen
   * @param {number} maxDepth
   */
  constructor({ block, copies }, screen, maxDepth) {
    this.block = block;
    this.copies = copies;
    this.width = Math.max(screen.width, 1);
    this.height = Math.max(screen.height, 1);
    this.maxDepth = maxDepth;
    /** The width at which the whole grid fits, with a margin. */
    this.room = 0.94 * (block.rows === 1 ? this.width : Math.min(this.width, this.height));
  }

  /** @param {number} cell */
  #cellHeight(cell) {
    return this.block.rows === 1 ? STRIP_HEIGHT : cell;
  }

  /**
   * The whole grid, at the greatest depth that can be made out.
   * @returns {View}
   */
  whole() {
    const { rows, columns } = this.block;
    let depth = 0;
    while (depth < this.maxDepth && this.room / columns ** (depth + 1) >= (depth < 2 ? MIN_CELL : FINE_CELL)) depth++;
    const [row, col] = [(side(rows, depth) * UNIT) / 2n, (side(columns, depth) * UNIT) / 2n];
    return { depth, row, col, cell: tidy(this.room / columns ** depth) };
  }

  /**
   * The view that a link describes, with whatever it leaves out taken from the whole grid's.
   * @param {Partial<View>} given
   * @returns {View | null} `null` if it describes none.
   */
  follow(given) {
    if (Object.keys(given).length === 0) return null;
    const whole = this.whole();
    return this.pan({ ...this.atDepth(whole, given.depth ?? whole.depth, true), ...given }, 0, 0);
  }

  /** @param {View} view */
  showsAll(view) {
    const { r1, r2, c1, c2 } = this.window(view);
    return (r2 - r1 + 1n) * (c2 - c1 + 1n) === side(this.block.rows * this.block.columns, view.depth);
  }

  /**
   * A position that has detail at every depth. It lies in the copy nearest the middle, and within
   * that always in the copy that leans back towards the middle.
   * @param {number} depth
   */
  #focus(depth) {
    const { rows, columns } = this.block;
    /** @type {(row: number, col: number) => {row: number, col: number}} */
    const nearest = (row, col) => {
      const distances = this.copies.map((copy) => Math.hypot(copy.row - row, copy.col - col));
      return this.copies[distances.indexOf(Math.min(...distances))] ?? { row: 0, col: 0 };
    };
    const first = nearest((rows - 1) / 2, (columns - 1) / 2);
    const rest = nearest(rows - 1 - first.row, columns - 1 - first.col);
    /** @type {(first: number, rest: number, base: number) => bigint} */
    const position = (first, rest, base) =>
      base === 1 ? UNIT / 2n : (BigInt(first * (base - 1) + rest) * side(base, depth) * UNIT) / BigInt(base * (base - 1));
    return { row: position(first.row, rest.row, rows), col: position(first.col, rest.col, columns) };
  }

  /**
   * A point to zoom about for ever without meeting a hole, or the centre if that is off the screen.
   * @param {View} view
   * @returns {Point}
   */
  detail(view) {
    const { row, col } = this.#focus(view.depth);
    const x = (Number(col - view.col) / Number(UNIT)) * view.cell;
    const y = (Number(row - view.row) / Number(UNIT)) * this.#cellHeight(view.cell);
    return Math.abs(x) <= this.width / 2 && Math.abs(y) <= this.height / 2 ? { x, y } : { x: 0, y: 0 };
  }

  /**
   * Moves the camera by pixels, keeping the screen's centre on the grid.
   * @param {View} view @param {number} right @param {number} down
   * @returns {View}
   */
  pan(view, right, down) {
    const { depth, cell } = view;
    const row = clamp(view.row + toUnits(down, this.#cellHeight(cell)), 0n, side(this.block.rows, depth) * UNIT);
    const col = clamp(view.col + toUnits(right, cell), 0n, side(this.block.columns, depth) * UNIT);
    return { depth, row, col, cell };
  }

  /**
   * Magnifies about a point. The depth follows, a level each time the cells grow by a block's width,
   * so that the picture keeps its grain.
   * @param {View} view @param {number} factor @param {Point} point
   * @returns {View}
   */
  zoom(view, factor, { x, y }) {
    const { rows, columns } = this.block;
    const least = Math.min(view.cell, this.room / 2 / columns ** view.depth);
    const cell = Math.max(view.cell * factor, least);
    /** @type {(cell: number) => number} */
    const grain = (cell) => Math.floor(Math.log(cell / FINE_CELL) / Math.log(columns) + 1e-4);
    // At the greatest depth the cells just grow, so on the way back they first shrink again.
    const wanted = grain(cell) - (view.depth >= this.maxDepth ? Math.min(grain(view.cell), 0) : grain(view.cell));
    const levels = Math.max(Math.min(wanted, this.maxDepth - view.depth), -view.depth);

    const zoomed = tidy(cell / columns ** levels);
    const row = descend(view.row + toUnits(y, this.#cellHeight(view.cell)), rows, levels);
    const col = descend(view.col + toUnits(x, view.cell), columns, levels);
    return this.pan({ depth: view.depth + levels, row, col, cell: zoomed }, -x, -y);
  }

  /**
   * The same place at another depth. If its cells would be too small to see, this zooms in too:
   * on the screen's centre or, if `guided`, on a place with detail.
   * @param {View} view @param {number} depth @param {boolean} guided
   * @returns {View}
   */
  atDepth(view, depth, guided) {
    const { rows, columns } = this.block;
    const levels = depth - view.depth;
    const whole = this.room / columns ** depth;
    const cell = view.cell / columns ** levels;
    // Far above the old depth the old view is a speck, so a few cells around it are shown instead.
    const largest = Math.max(whole, this.room / 9, view.cell);
    const centre = { row: descend(view.row, rows, levels), col: descend(view.col, columns, levels) };
    if (cell < MIN_CELL) return { depth, ...(guided ? this.#focus(depth) : centre), cell: FINE_CELL };
    return { depth, ...centre, cell: tidy(Math.min(cell, largest)) };
  }

  /**
   * Centres a window, close enough to make out its cells and far enough to see it all.
   * @param {View} view @param {Window} window
   * @returns {View}
   */
  centre(view, { r1, r2, c1, c2 }) {
    const fits = this.room / (Math.max(Number(r2 - r1), Number(c2 - c1)) + 3);
    const cell = tidy(Math.min(Math.max(view.cell, 12), fits));
    return { depth: view.depth, row: ((r1 + r2 + 1n) * UNIT) / 2n, col: ((c1 + c2 + 1n) * UNIT) / 2n, cell };
  }

  /**
   * The cells that are at least partly on the screen, or within `margin` pixels of it.
   * @param {View} view
   * @returns {Window}
   */
  window(view, margin = 0) {
    /** @type {(centre: bigint, reach: bigint, base: number) => [bigint, bigint]} */
    const span = (centre, reach, base) => {
      const last = side(base, view.depth) - 1n;
      return [clamp((centre - reach) / UNIT, 0n, last), clamp((centre + reach) / UNIT, 0n, last)];
    };
    const [r1, r2] = span(view.row, toUnits(this.height / 2 + margin, this.#cellHeight(view.cell)), this.block.rows);
    const [c1, c2] = span(view.col, toUnits(this.width / 2 + margin, view.cell), this.block.columns);
    return { r1, r2, c1, c2 };
  }

  /** @param {Box} box */
  sees({ x, y, width, height }) {
    return x < this.width && y < this.height && x + width > 0 && y + height > 0;
  }

  /**
   * Where a window of the grid at `depth` lies on the screen.
   * @param {View} view @param {Window} window @param {number} depth
   * @returns {Box}
   */
  place(view, { r1, r2, c1, c2 }, depth) {
    /** @type {(cells: bigint, centre: bigint, base: number, cell: number) => number} */
    const offset = (cells, centre, base, cell) =>
      (Number(descend(cells * UNIT, base, view.depth - depth) - centre) / Number(UNIT)) * cell;
    /** @type {(row: bigint) => number} */
    const y = (row) => this.height / 2 + offset(row, view.row, this.block.rows, this.#cellHeight(view.cell));
    /** @type {(col: bigint) => number} */
    const x = (col) => this.width / 2 + offset(col, view.col, this.block.columns, view.cell);
    return { x: x(c1), y: y(r1), width: x(c2 + 1n) - x(c1), height: y(r2 + 1n) - y(r1) };
  }
}
