// Asks the service for a curve's measures, and keeps them for as long as the curve is shown.

import { turned } from "../model/curve.js";
import { readCoordinate } from "../model/plane.js";
import { writeBlocks } from "../model/rule.js";
import { requestOf, send } from "./client.js";
import { Query } from "./query.js";
import { read } from "./reading.js";

/**
 * @import {Survey, TurtleFields} from "../model/curve.js"
 * @import {Fractal} from "../model/fractal.js"
 * @import {Place} from "../model/plane.js"
 * @import {Surroundings} from "../model/scene.js"
 * @import {Fields} from "./client.js"
 * @import {Asker} from "./query.js"
 */

const TOO_MUCH = "Walking this curve is too much work for the service.";

/**
 * A letter that only stays as it is needs no block in a curve. Without one, the service can tell that it lacks a command.
 * @param {Fractal} fractal @param {string} question @param {Fields} fields
 */
export function curveQuestion(fractal, question, fields) {
  const needed = fractal.rule.symbols.filter(({ name, block }) => block[0] !== name || !/[A-Z]/.test(name));
  const grows = needed.some(({ name }) => fractal.rule.start.join().includes(name));
  return requestOf(fractal, question, {
    ...("rule" in fractal.fields && grows && { rule: writeBlocks(needed) }),
    ...fields,
  });
}

/**
 * The answer to a question that walks the curve.
 * @param {Fractal} fractal @param {string} question @param {Fields} fields @param {AbortSignal} signal
 */
export const askCurve = async (fractal, question, fields, signal) =>
  (await send(curveQuestion(fractal, question, fields), signal, TOO_MUCH)).json();

/** @type {(point: {x: string, y: string}) => Place} */
export const placeOf = ({ x, y }) => ({ x: readCoordinate(x) ?? 0n, y: readCoordinate(y) ?? 0n });

/**
 * @param {Fractal} fractal @param {TurtleFields & {depth: number}} fields @param {string[] | undefined} drawing
 * @param {AbortSignal} signal
 * @returns {Promise<Survey>}
 */
async function survey(fractal, fields, drawing, signal) {
  const { steps, end } = await askCurve(fractal, "curve", { ...fields, limit: 0 }, signal);
  const { x1, x2, y1, y2 } = await askCurve(fractal, "extent", fields, signal);
  const [least, most] = [placeOf({ x: x1, y: y1 }), placeOf({ x: x2, y: y2 })];
  const word = { rule: writeBlocks(fractal.rule.symbols), start: fractal.rule.start.join("") };
  return {
    steps: BigInt(steps),
    end: placeOf(end),
    extent: { x1: least.x, x2: most.x, y1: least.y, y2: most.y },
    drawing: drawing ?? (await read({ ...word, turtle: fields.turtle, shape: "curve" }, signal)).drawing,
  };
}

/**
 * @param {Asker} asker
 * @returns {Surroundings["withSurveys"]}
 */
export function surveyor(asker) {
  /** @type {Query<Survey>} */
  const query = new Query(asker, 20);
  /** @type {{curve: string, surveys: Map<string, Survey>}} */
  let known = { curve: "", surveys: new Map() };
  return (fractal, fields, use) => {
    const curve = JSON.stringify([fractal.key, fields]);
    if (curve !== known.curve) known = { curve, surveys: new Map() };
    const { surveys } = known;
    /** @type {[number, number][]} */
    const missing = [];
    const value = use((level, turn) => {
      if (!surveys.has(`${level} ${turn}`)) missing.push([level, turn]);
      return surveys.get(`${level} ${turn}`);
    });
    const [[depth, turn] = [0, 0]] = missing;
    const [some] = surveys.values();
    // A survey is of use even if the zoom has gone past its depth, so it is left to finish.
    const work = async (/** @type {AbortSignal} */ signal) => {
      const found = await survey(fractal, { ...turned(fields ?? { angle: "" }, turn), depth }, some?.drawing, signal);
      surveys.set(`${depth} ${turn}`, found);
      return found;
    };
    const question = missing.length > 0 && [curve, depth, turn, surveys.size];
    const { error, field = "" } = query.ask(question, work, surveys.size > 0);
    return { value, error, field };
  };
}
