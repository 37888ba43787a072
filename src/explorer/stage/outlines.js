// How matches are marked, on the canvas and in a downloaded SVG alike.

/**
 * @import {Box, Window} from "../model/camera.js"
 * @import {Scene} from "../model/scene.js"
 * @typedef {Box & {radius: number, colour: string, line: number, dot: number, filled: boolean}} Outline
 *   A rounded frame, with a dot of radius `dot` at its top-left corner.
 */

/** Beside the theme's accent, for matches that overlap. */
const OTHER_COLOURS = ["#1c7ed6", "#2f9e44", "#be4bdb"];

/**
 * Matches that overlap would merge into one shape, so neighbours then differ in colour and inset, and each has a dot.
 * @param {Scene} scene @param {Window[]} matches In row-major order. @param {Window | undefined} chosen
 * @returns {Outline[]}
 */
export function outlinesOf({ camera, view, depth, theme }, matches, chosen) {
  const [first = chosen] = matches;
  if (!first) return [];
  const [rows, columns] = [Number(first.r2 - first.r1) + 1, Number(first.c2 - first.c1) + 1];
  const frame = camera.place(view, first, depth);
  const [cellWidth, cellHeight] = [frame.width / columns, frame.height / rows];
  const cell = Math.min(cellWidth, cellHeight, 60);
  const corners = matches.map(({ r1, c1 }) => ({ row: Number(r1 - first.r1), col: Number(c1 - first.c1) }));
  const colours = [theme.accent, ...OTHER_COLOURS];
  const tracks = overlapTracks(corners, rows, columns, colours.length);
  const overlaps = tracks.some((track) => track > 0);

  const outlines = corners.map(({ row, col }, index) => {
    const track = tracks[index] ?? 0;
    const inset = cell < 6 ? 0 : cell * (0.08 + 0.09 * track);
    const [x, y] = [frame.x + col * cellWidth + inset, frame.y + row * cellHeight + inset];
    const style = {
      radius: cell / 4,
      colour: colours[track] ?? "",
      line: cell < 10 ? 1 : 2,
      dot: overlaps ? Math.max(cell / 9, 1) : 0,
      filled: false,
    };
    return { x, y, width: frame.width - 2 * inset, height: frame.height - 2 * inset, ...style };
  });
  if (chosen) {
    const box = camera.place(view, chosen, depth);
    // A match that is smaller than a pixel still gets a ring around its place.
    const grow = Math.max(2, 6 - box.width / 2);
    const ring = { x: box.x - grow, y: box.y - grow, width: box.width + 2 * grow, height: box.height + 2 * grow };
    outlines.push({ ...ring, radius: 4, colour: colours[0] ?? "", line: 4, dot: 0, filled: true });
  }
  return outlines.filter(({ x, y }) => Number.isFinite(x + y));
}

/**
 * Gives each match the track that was used longest ago among the earlier ones that it overlaps.
 * @param {{row: number, col: number}[]} corners @param {number} rows @param {number} columns @param {number} count
 */
function overlapTracks(corners, rows, columns, count) {
  /** @type {Map<number, number>} */
  const placed = new Map();
  /** @type {(row: number, col: number) => number} */
  const key = (row, col) => row * 1e6 + col;
  // Only the nearest can be mistaken for each other.
  const [up, across] = [Math.min(rows - 1, 4), Math.min(columns - 1, 4)];
  return corners.map(({ row, col }) => {
    const nearest = new Array(count).fill(Infinity);
    for (let down = -up; down <= 0; down++) {
      for (let right = -across; right <= across; right++) {
        const track = placed.get(key(row + down, col + right));
        if (track !== undefined) nearest[track] = Math.min(nearest[track], Math.hypot(down, right));
      }
    }
    const track = nearest.indexOf(Math.max(...nearest));
    placed.set(key(row, col), track);
    return track;
  });
}

/** The opacity of the fill of the match that was stepped to. */
const FILL = 0.3;

/** @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context @param {Outline[]} outlines */
export function paintOutlines(context, outlines) {
  for (const { x, y, width, height, radius, colour, line, dot, filled } of outlines) {
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: line });
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.stroke();
    context.globalAlpha = FILL;
    if (filled) context.fill();
    context.globalAlpha = 1;
    context.beginPath();
    context.arc(x + 1.5 * dot, y + 1.5 * dot, dot, 0, 2 * Math.PI);
    context.fill();
  }
}

/** @param {Outline[]} outlines */
export function svgOutlines(outlines) {
  /** @type {(value: number) => number} */
  const short = (value) => Number(value.toFixed(2));
  const draw = (/** @type {Outline} */ { x, y, width, height, radius, colour, line, dot, filled }) =>
    `<rect x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}" rx="${short(radius)}" ` +
    `stroke="${colour}" stroke-width="${line}" fill="${filled ? colour : "none"}" fill-opacity="${FILL}"/>\n` +
    (dot
      ? `<circle cx="${short(x + 1.5 * dot)}" cy="${short(y + 1.5 * dot)}" r="${short(dot)}" fill="${colour}"/>\n`
      : "");
  return outlines.map(draw).join("");
}
