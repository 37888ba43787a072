// The controls for drawing a word as a curve, and the point that is marked on it.

import { Mistake, attempt, bigNumber, shorten } from "../model/values.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { copyButton } from "../widgets/copy.js";
import { element, setText, setVisible } from "../widgets/dom.js";
import { field } from "../widgets/field.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @import {State, Turtle} from "../model/state.js"
 * @typedef {object} Walked
 * @property {bigint | null} point The one to mark.
 * @property {boolean} isReady Whether the service has taken the turtle's fields. It is true if there is no curve.
 * @property {string} error Why there is no curve to draw.
 *
 * @typedef {{steps: string, points: {x: string, y: string}[]}} Walk
 */

const TOO_MUCH = "Walking this curve is too much work for the service.";
const NO_STEPS =
  "Nothing is drawn, because only F and G draw. Name other letters under Turtle, as in A:draw, B:draw, or choose more depth.";

/** @type {(scene: Scene, change: Turtle) => Partial<State>} */
const toTurtle = ({ state: { kind, turtles } }, change) => ({
  turtles: { ...turtles, [kind]: { ...turtles[kind], ...change } },
});

/** @param {string} coordinate */
function shortened(coordinate) {
  const [whole = ""] = coordinate.split(".");
  return whole.length > 15 ? shorten(BigInt(whole), false) : coordinate;
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => Walked}
 */
export function turtleControls(page) {
  const toggle = element("as-curve", HTMLInputElement);
  toggle.addEventListener("change", () => page.update(toTurtle(page.scene(), { isCurve: toggle.checked })));
  const showAngle = field(page, "angle", (angle, scene) => toTurtle(scene, { angle }));
  const showCommands = field(page, "turtle", (commands, scene) => toTurtle(scene, { commands }));
  const showPoint = field(page, "point", (point) => ({ point }));
  const copyPoint = copyButton("copy-point");
  /** @type {[Query<Walk>, Query<Walk>]} */
  const [whole, marked] = [new Query(page, 60), new Query(page)];

  return ({ state, fractal, depth, curve, awaited }) => {
    /** @type {(query: Query<Walk>, skip: bigint | null) => ReturnType<Query<Walk>["ask"]>} */
    const walk = (query, skip) =>
      query.ask(curve && !awaited && skip !== null && [fractal.key, depth, curve, skip], async (signal) => {
        const request = requestOf(fractal, "curve", { depth, ...curve, skip: skip ?? 0n, limit: 1 });
        return (await send(request, signal, TOO_MUCH)).json();
      });
    const { value, error, field: blamed = "" } = walk(whole, 0n);
    const steps = value && BigInt(value.steps);
    const isAsked = steps !== undefined && state.point.trim() !== "";
    const number = isAsked ? attempt(() => bigNumber(state.point, "The point", steps)) : null;
    const point = number instanceof Mistake ? null : number;
    const [at] = walk(marked, point).value?.points ?? [];

    setVisible("word-controls", fractal.isWord);
    setVisible("turtle-controls", curve !== null);
    toggle.checked = curve !== null;
    const { angle = "", commands = "" } = state.turtles[state.kind] ?? {};
    showAngle(angle, blamed === "angle" ? error : undefined);
    element("angle", HTMLInputElement).placeholder = fractal.rule.angle || "90";
    showCommands(commands, blamed === "turtle" ? error : undefined);
    showPoint(state.point, number instanceof Mistake ? number.message : undefined);
    const total = steps === undefined ? "" : `${shorten(steps, false)} steps. Type a point's number to mark it.`;
    setText("coordinates", at ? `x = ${shortened(at.x)}, y = ${shortened(at.y)}` : total);
    setVisible("copy-point", at !== undefined);
    copyPoint(at ? () => `${at.x} ${at.y}` : null);
    const explained = blamed === "turtle" ? `${error} (Commands go under Turtle.)` : error;
    return { point, isReady: !curve || Boolean(steps), error: steps === 0n ? NO_STEPS : explained };
  };
}
