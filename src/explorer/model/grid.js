// A grid is a list of rows. In a solid, an empty row goes between layers, so the rows joined by `/` are the API's text.

/** @typedef {{layers: number, rows: number, columns: number}} Size */

/** @param {string} text With `/` between rows, and `//` between layers. */
export const rowsOf = (text) => (text === "" ? [] : text.split("/"));

/** @param {string[]} rows */
export const layersOf = (rows) => rows.join("/").split("//").map(rowsOf);

/**
 * @param {string[]} rows
 * @returns {Size}
 */
export function sizeOf(rows) {
  const layers = layersOf(rows);
  return { layers: layers.length, rows: layers[0]?.length ?? 0, columns: rows[0]?.length ?? 0 };
}

/**
 * Whether it has some cells, and every layer and every row is as large as the first.
 * @param {string[]} rows
 */
export function isBox(rows) {
  const size = sizeOf(rows);
  /** @param {string[]} layer */
  const isFull = (layer) => layer.length === size.rows && layer.every((row) => row.length === size.columns);
  return size.columns > 0 && layersOf(rows).every(isFull);
}

/**
 * The cells along one axis, from the first.
 * @param {string[]} rows @param {keyof Size} axis
 */
export function edgeOf(rows, axis) {
  const layers = layersOf(rows);
  if (axis === "columns") return rows[0] ?? "";
  const firstRows = axis === "rows" ? (layers[0] ?? []) : layers.map(([row = ""]) => row);
  return firstRows.map((row) => row.charAt(0)).join("");
}

/** @param {string[]} rows @param {(cell: string) => string} change */
export const mapCells = (rows, change) => rows.map((row) => [...row].map(change).join(""));

/**
 * A flat grid at another size. New cells are `filler`.
 * @param {string[]} rows @param {{rows: number, columns: number}} size @param {string} filler
 */
export function resized(rows, size, filler) {
  return Array.from({ length: size.rows }, (_, at) =>
    (rows[at] ?? "").padEnd(size.columns, filler).slice(0, size.columns),
  );
}

/**
 * A flat grid laid over the top left of another.
 * @param {string[]} top @param {string[]} bottom
 */
export function overlaid(top, bottom) {
  return Array.from({ length: Math.max(top.length, bottom.length) }, (_, at) => {
    const row = top[at] ?? "";
    return row + (bottom[at] ?? "").slice(row.length);
  });
}

/**
 * A flat grid with one cell changed. New cells that this needs are `filler`.
 * @param {string[]} rows @param {number} row @param {number} column @param {string} symbol @param {string} filler
 */
export function withCell(rows, row, column, symbol, filler) {
  const size = sizeOf(rows);
  const grown = resized(
    rows,
    { rows: Math.max(size.rows, row + 1), columns: Math.max(size.columns, column + 1) },
    filler,
  );
  return grown.map((text, at) => (at === row ? text.slice(0, column) + symbol + text.slice(column + 1) : text));
}
