// The colours in which ancestors stand in for the cells that they become, when those are too small to see.

import { channels } from "./colours.js";

/**
 * @import {Fractal} from "./fractal.js"
 * @import {Scene} from "./scene.js"
 * @typedef {number[][]} Mixtures For each symbol, the share of each symbol's colour in its own.
 */

/** Shares are worked out in integers, to this many parts. */
const PARTS = 1n << 30n;

/** @type {(above: bigint, below: bigint) => number} */
const ratio = (above, below) => Number((above * PARTS) / below) / Number(PARTS);

/** @param {bigint[]} values */
const sum = (values) => values.reduce((all, value) => all + value, 0n);

/** @param {bigint[]} values */
const greatest = (values) => values.reduce((most, value) => (value > most ? value : most), 0n);

/**
 * For a fractal that fades, such as a dust. Each symbol takes the colour of the one of which it has the most, measured
 * against the most that any symbol has. In a tie it keeps its own colour.
 * @param {bigint[][]} counts For each symbol, the cells of each symbol that it becomes.
 * @returns {Mixtures}
 */
function strongest(counts) {
  const most = counts.map((_, to) => greatest(counts.map((row) => row[to] ?? 0n)) || 1n);
  return counts.map((row, own) => {
    /** @type {(one: number, other: number) => boolean} */
    const hasMore = (one, other) => (row[one] ?? 0n) * (most[other] ?? 1n) > (row[other] ?? 0n) * (most[one] ?? 1n);
    const best = [...row.keys()].reduce((best, place) => (hasMore(place, best) ? place : best), own);
    return row.map((_, place) => Number(place === best));
  });
}

/**
 * For a fractal in which every symbol lasts. The picture then has each colour in its true share. After many steps all
 * symbols become nearly the same mixture, so their differences from it are magnified as far as colours allow.
 * @param {bigint[][]} counts As for `strongest`. @param {bigint[]} inGrid The cells of each symbol in the whole grid.
 * @returns {Mixtures | null} `null` if they do not differ.
 */
function balanced(counts, inGrid) {
  const [cells, block] = [sum(inGrid), sum(counts[0] ?? [])];
  const excesses = counts.map((row) => row.map((count, to) => count * cells - (inGrid[to] ?? 0n) * block));
  const largest = greatest(excesses.flat().map((excess) => -excess));
  if (largest === 0n) return null;
  const [means, differences] = [
    inGrid.map((count) => ratio(count, cells)),
    excesses.map((row) => row.map((excess) => ratio(excess, largest))),
  ];
  // No share may fall below 0.
  const limits = differences.flatMap((row) => row.map((by, to) => (by < 0 ? (means[to] ?? 0) / -by : Infinity)));
  const gain = Math.min(...limits);
  return differences.map((row) => row.map((by, to) => (means[to] ?? 0) + gain * by));
}

/** @param {Fractal} fractal @param {number} drawn @param {number} depth */
function mixturesOf({ names, counter, lasting, rule }, drawn, depth) {
  const counts = names.map((name) => counter.after(name, depth - drawn));
  const isLasting = lasting.length === names.length;
  return (isLasting && balanced(counts, counter.after(rule.start.join(""), depth))) || strongest(counts);
}

/**
 * The colour in which each symbol is drawn.
 * @param {Scene} scene
 */
export function paintsOf({ fractal, colours, depth, drawn, density }) {
  if (density !== null || drawn === depth) return colours;
  const own = [...colours.values()].map(channels);
  /** @param {number[]} shares */
  const mix = (shares) => {
    const values = [0, 1, 2].map((at) =>
      shares.reduce((all, share, place) => all + share * (own[place]?.[at] ?? 0), 0),
    );
    return `#${values.map((value) => Math.round(Math.max(value, 0)).toString(16).padStart(2, "0")).join("")}`;
  };
  const mixtures = mixturesOf(fractal, drawn, depth);
  return new Map(fractal.names.map((name, place) => [name, mix(mixtures[place] ?? [])]));
}
