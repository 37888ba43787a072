// Reads how a link sets a curve's turtle, its colours and its camera.

import { MAX_ZOOM, readCoordinate, tidyZoom } from "../model/plane.js";
import { DEFAULT_STATE } from "../model/state.js";
import { Mistake, wholeNumber } from "../model/values.js";
import { readColours } from "./fractal.js";

/**
 * @import {Screen} from "../model/camera.js"
 * @import {Fractal} from "../model/fractal.js"
 * @import {State, Turtle} from "../model/state.js"
 * @import {Reader} from "./reader.js"
 */

/** No curve that any server allows is so large that it needs less. */
const LEAST_ZOOM = -2e6;

/**
 * @param {Reader} link @param {number} version @param {Fractal} fractal
 * @returns {Turtle}
 */
export function readTurtle(link, version, { isWord, hasTurns, rule }) {
  // Before version 3, every word was drawn as cells.
  if (!isWord || version < 3) return { ...DEFAULT_STATE.turtle, isCurve: hasTurns ? false : null };
  /** @param {string} text */
  const isCurve = (text) => {
    if (text === "curve" || text === "cells") return text === "curve";
    throw new Mistake("A word is drawn as a curve or as cells.");
  };
  // Version 3 took a right angle if there was no other.
  const angle = link.take("angle", String) ?? (version === 3 && !rule.angle ? "90" : "");
  return {
    ...DEFAULT_STATE.turtle,
    isCurve: link.take("draw", isCurve) ?? null,
    angle: { text: angle, line: rule.angle },
    heading: { text: link.take("heading", String) ?? "", line: "" },
    commands: link.take("turtle", String) ?? "",
    lines: readColours(link, "lines", rule),
    ...link.take("gradient", readGradient),
  };
}

/**
 * @param {string} text
 * @returns {Partial<Turtle>}
 */
function readGradient(text) {
  if (text === "rainbow") return { paint: "rainbow" };
  if (!/^[0-9a-f]{6},[0-9a-f]{6}$/i.test(text))
    throw new Mistake("A gradient is rainbow, or two colours such as 1d70d6,f77f00.");
  return { paint: "gradient", ends: text.split(",").map((hex) => `#${hex.toLowerCase()}`) };
}

/**
 * The camera on a curve. A screen that is smaller than the sender's zooms out to show as much.
 * @param {Reader} link @param {Screen} screen @param {Screen | undefined} sendersScreen @param {number} maxDepth
 * @returns {Pick<State, "planeView" | "grain">}
 */
export function readPlaneView(link, screen, sendersScreen, maxDepth) {
  /** @param {string} text */
  const coordinate = (text) => {
    const value = readCoordinate(text);
    if (value === null) throw new Mistake("A coordinate is a decimal, such as -12.5.");
    return value;
  };
  /** @type {(what: string, least: number, most: number) => (text: string) => number} */
  const between = (what, least, most) => (text) => {
    if (text.trim() !== "" && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Mistake(`${what} is from ${least} to ${most}.`);
  };
  const level = link.take("level", (text) => wholeNumber(text, "The level", 0, maxDepth));
  const turn = Math.round(link.take("turn", between("The turn", -180, 180)) ?? 0);
  const [x, y] = [link.take("x", coordinate), link.take("y", coordinate)];
  const zoom = link.take("zoom", between("The zoom", LEAST_ZOOM, MAX_ZOOM));
  if (level === undefined || x === undefined || y === undefined || zoom === undefined) {
    if ([level, x, y, zoom].some((part) => part !== undefined))
      link.faults.push("This link's position is incomplete, so the whole curve is shown.");
    return { planeView: null, grain: 1 };
  }
  const { width, height } = sendersScreen ?? screen;
  const fitting = Math.min(Math.max(screen.width, 1) / width, Math.max(screen.height, 1) / height);
  // A screen's size is rounded in a link.
  const grain = fitting < 0.995 ? fitting : 1;
  return { planeView: { level, turn, x, y, zoom: tidyZoom(zoom + Math.log2(grain)) }, grain };
}
