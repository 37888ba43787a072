// The changes of state that editing a rule makes. A symbol's colour, its density and its cells in the pattern follow it.

import { coloured } from "./colours.js";
import { draftsUnder } from "./drafts.js";
import { renamed } from "./pattern.js";
import { checkName, replaced } from "./rule.js";
import { densitySymbol } from "./state.js";

/**
 * @import {Colours} from "./colours.js"
 * @import {Rule, RuleSymbol} from "./rule.js"
 * @import {Scene, State} from "./state.js"
 */

/**
 * The rule on show, with any cells that its size hides.
 * @param {Scene} scene
 */
export const editedRule = ({ state: { source }, fractal }) => (source.kind === "rule" ? source.own : fractal.rule);

/**
 * The change to a new rule. A grid of another shape is shown whole.
 * @param {Scene} scene @param {Rule} own @param {Colours} colours
 * @returns {Partial<State>}
 */
export function toRule({ state, theme, fractal: { rule }, colours: shown }, own, colours = shown) {
  const sameShape = JSON.stringify([own.size, own.startSize]) === JSON.stringify([rule.size, rule.startSize]);
  return {
    source: { ...state.source, kind: "rule", own: coloured(own, colours, theme) },
    drafts: draftsUnder(state, "rule"),
    ...(!sameShape && { view: null }),
  };
}

/**
 * @param {Rule} rule @param {string} name @param {(symbol: RuleSymbol) => Partial<RuleSymbol>} change
 * @returns {Rule}
 */
export const withSymbol = (rule, name, change) => ({
  ...rule,
  symbols: rule.symbols.map((symbol) => (symbol.name === name ? { ...symbol, ...change(symbol) } : symbol)),
});

/** @param {Scene} scene */
export function addSymbol(scene) {
  const [rule, { names }] = [editedRule(scene), scene.fractal];
  const free = [...(/\d/.test(names.at(-1) ?? "") ? "0123456789" : ""), ..."ABCDEFGHIJKLMNOPQ"];
  const name = free.find((name) => !names.includes(name)) ?? "";
  return toRule(scene, { ...rule, symbols: [...rule.symbols, { name, block: [] }] });
}

/**
 * Its cells become the first symbol that is left.
 * @param {Scene} scene @param {string} name
 */
export function removeSymbol(scene, name) {
  const rule = editedRule(scene);
  const symbols = rule.symbols.filter((symbol) => symbol.name !== name);
  return toRule(scene, replaced({ ...rule, symbols }, name, symbols[0]?.name ?? ""));
}

/**
 * It throws a Mistake if the new name cannot be used.
 * @param {Scene} scene @param {string} from @param {string} to
 * @returns {Partial<State>}
 */
export function renameSymbol(scene, from, to) {
  const { state, fractal, colours, pattern } = scene;
  checkName(to, fractal.names);
  /** @param {string} name */
  const rename = (name) => (name === from ? to : name);
  const own = withSymbol(replaced(editedRule(scene), from, to), from, () => ({ name: to }));
  const density = densitySymbol(state, fractal);
  return {
    ...toRule(scene, own, new Map([...colours].map(([name, colour]) => [rename(name), colour]))),
    pattern: renamed(state.pattern, pattern, rename),
    density: density && rename(density),
  };
}

/** @param {Scene} scene @param {string} name @param {string} colour */
export const colourSymbol = (scene, name, colour) =>
  toRule(scene, editedRule(scene), new Map(scene.colours).set(name, colour));
