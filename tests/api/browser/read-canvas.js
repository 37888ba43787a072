// Runs inside the page. Reads back the cells that the canvas shows, going only by the link's
// documented meaning, so that it shares no code with the explorer.

/** The canvas's pixels, and the box that is not transparent. */
globalThis.readPixels = () => {
  const canvas = document.querySelector("#canvas");
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  /** @type {(x: number, y: number) => number[]} */
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  // The screen's centre is always on the grid, and the canvas is transparent off it.
  const xs = [...Array(width).keys()].filter((x) => at(x, height >> 1)[3] > 127);
  const ys = [...Array(height).keys()].filter((y) => at(width >> 1, y)[3] > 127);
  return { width, height, at, box: { x: xs[0], y: ys[0], width: xs.length, height: ys.length } };
};

/**
 * The colour of each cell of a whole grid, as hex.
 * @param {number} rows @param {number} columns
 */
globalThis.readWhole = (rows, columns) => {
  const { at, box } = globalThis.readPixels();
  /** @type {(row: number, column: number) => number[]} */
  const pixel = (row, column) =>
    at(
      Math.floor(box.x + ((column + 0.5) * box.width) / columns),
      Math.floor(box.y + ((row + 0.5) * box.height) / rows),
    );
  const hex = (channels) =>
    channels
      .slice(0, 3)
      .map((value) => value.toString(16).padStart(2, "0"))
      .join("");
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => hex(pixel(row, column))),
  );
};

/** @returns {{query: string, rows: string[]}} Rows of 1 for ink and 0 for paper. */
globalThis.readCanvas = () => {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { width, height, at, box } = globalThis.readPixels();
  const cell = Number(link.cell) * devicePixelRatio;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;

  /** @type {(position: string, pixels: number, first: number, count: number) => {index: bigint, pixel: number}[]} */
  const centres = (position, pixels, first, count) => {
    const [whole, thousandths] = position.split(".");
    const reach = Math.ceil(pixels / cell);
    return Array.from({ length: 2 * reach }, (_, at) => ({
      index: BigInt(whole) + BigInt(at - reach),
      pixel: Math.floor(pixels / 2 + (at - reach + 0.5 - Number(thousandths) / 1000) * cell),
    })).filter(({ pixel }) => pixel >= first && pixel < first + count);
  };
  const [rows, columns] = [centres(link.row, height, box.y, box.height), centres(link.col, width, box.x, box.width)];
  return {
    query: `depth=${link.level ?? link.depth}&r1=${rows[0].index}&r2=${rows.at(-1).index}&c1=${columns[0].index}&c2=${columns.at(-1).index}`,
    rows: rows.map((row) => columns.map((column) => Number(at(column.pixel, row.pixel)[1] > 127 === dark)).join("")),
  };
};
