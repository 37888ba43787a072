// Runs inside the page. Reads back the cells that the canvas shows, going only by the link's
// documented meaning, so that it shares no code with the explorer.

/** @returns {{query: string, rows: string[]}} Rows of 1 for ink and 0 for paper. */
globalThis.readCanvas = () => {
  const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const cell = Number(link.cell) * devicePixelRatio;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;

  /** @type {(position: string, pixels: number) => {index: bigint, pixel: number}[]} */
  const centres = (position, pixels) => {
    const [whole, thousandths] = position.split(".");
    const reach = Math.ceil(pixels / cell);
    return Array.from({ length: 2 * reach }, (_, at) => ({
      index: BigInt(whole) + BigInt(at - reach),
      pixel: Math.floor(pixels / 2 + (at - reach + 0.5 - Number(thousandths) / 1000) * cell),
    })).filter(({ pixel }) => pixel >= 0 && pixel < pixels);
  };
  /** @type {(x: number, y: number, channel: number) => number} */
  const at = (x, y, channel) => data[4 * (y * canvas.width + x) + channel];
  // The screen's centre is always on the grid, and the canvas is transparent off it.
  const rows = centres(link.row, canvas.height).filter(({ pixel }) => at(canvas.width >> 1, pixel, 3) > 127);
  const columns = centres(link.col, canvas.width).filter(({ pixel }) => at(pixel, canvas.height >> 1, 3) > 127);
  return {
    query: `depth=${link.depth}&r1=${rows[0].index}&r2=${rows.at(-1).index}&c1=${columns[0].index}&c2=${columns.at(-1).index}`,
    rows: rows.map((row) => columns.map((column) => Number(at(column.pixel, row.pixel, 1) > 127 === dark)).join("")),
  };
};
