// The changes of state that choosing or editing a rule makes. An edit rewrites the text of the user's own rule, which a preset becomes.
// A symbol's colour, its density and its cells in the pattern follow it.

import { placesOf } from "./colours.js";
import { carpetOf, fractalOf } from "./fractal.js";
import { overlaid, resized, sizeOf, withCell } from "./grid.js";
import { carried, renamed, toPattern } from "./pattern.js";
import { checkName, plainRule, replaced, writeRule } from "./rule.js";
import { densitySymbol, readSize } from "./scene.js";
import { DEFAULT_SETTINGS, WHOLE_VIEW, ownOf } from "./state.js";
import { Mistake, attempt } from "./values.js";

/**
 * @import {Rule} from "./rule.js"
 * @import {Scene} from "./scene.js"
 * @import {Own, State} from "./state.js"
 */

/**
 * The rule on show as the editor's fields hold it, whichever fractal is chosen.
 * @param {Scene} scene
 */
export const edited = ({ state, fractal }) => (state.kind === "rule" ? state.own : ownOf(fractal.rule));

/**
 * Whether the scene's fractal is what the fields say. If not, an edit of its cells would overwrite what was typed.
 * @param {Scene} scene
 */
export const isEditable = ({ mistakes }) => !["rule-text", "n", "k"].some((id) => mistakes.has(id));

/**
 * @param {Scene} scene @param {Partial<Own>} change
 * @returns {Pick<State, "kind" | "own">}
 */
function toOwn(scene, change) {
  const [own, { fractal }] = [edited(scene), scene];
  const places = { ...own.palette.places, ...(isEditable(scene) && placesOf(fractal, own.palette)) };
  return { kind: "rule", own: { ...own, palette: { ...own.palette, places }, ...change } };
}

/** @param {Scene} scene @param {Rule} rule @param {Partial<Own>} [more] */
const toRule = (scene, rule, more) => toOwn(scene, { text: writeRule(rule), ...more });

/**
 * The change that shows another fractal, with the settings that it was left with.
 * @param {Scene} scene @param {string} kind
 * @returns {Partial<State>}
 */
export function toKind(scene, kind) {
  const { state, service, fractal } = scene;
  const own = kind === "rule" ? plainRule(state.own.text) : null;
  // Its symbols, if they are known without asking the service.
  const next = kind === "carpet" ? carpetOf(3, 1) : own ? fractalOf(kind, own) : service.presets.get(kind);
  const density = state.density === fractal.figure ? (next?.figure ?? state.density) : state.density;
  const shelved = state.shelved[kind];
  return { kind, ...WHOLE_VIEW, ...(shelved?.settings ?? DEFAULT_SETTINGS), density, ...carried(scene, next, shelved) };
}

/**
 * An edit of the text. A size that is wrong stays in its field, and the others follow the text.
 * @param {Scene} scene @param {string} text
 */
export function retype(scene, text) {
  const wrongSizes = Object.entries(edited(scene).sizes).filter(([id]) => scene.mistakes.has(id));
  return toOwn(scene, { text, sizes: Object.fromEntries(wrongSizes), uncut: null });
}

/**
 * A text in place of the whole old one. It is another fractal, so only the colours that the user chose are kept.
 * @param {Scene} scene @param {string} text
 * @returns {Partial<State>}
 */
export function replaceText(scene, text) {
  if (scene.service.presets.has(text.trim())) return toKind(scene, text.trim());
  const { own } = retype(scene, text);
  const palette = { chosen: own.palette.chosen, places: {} };
  return { kind: "rule", own: { ...own, palette }, ...DEFAULT_SETTINGS, ...WHOLE_VIEW };
}

/** @param {Scene} scene @param {"block" | "start"} part @param {"rows" | "columns"} axis @param {string} text */
export function resize(scene, part, axis, text) {
  const [own, { rule, figure }, id] = [edited(scene), scene.fractal, `${part}-${axis}`];
  const [sizes, side] = [{ ...own.sizes, [id]: text }, attempt(() => readSize(id, text))];
  if (side instanceof Mistake || !isEditable(scene)) return toOwn(scene, { sizes });

  const symbols = rule.symbols.map(({ name, block }) => ({
    name,
    block: overlaid(block, own.uncut?.symbols.find((symbol) => symbol.name === name)?.block ?? []),
  }));
  const uncut = { ...rule, symbols, start: overlaid(rule.start, own.uncut?.start ?? []) };
  /** @type {(all: string[], shown: string[], filler: string) => string[]} */
  const cut = (all, shown, filler) => resized(all, { ...sizeOf(shown), [axis]: side }, filler);
  const blocks = () =>
    symbols.map(({ name, block }, place) => ({ name, block: cut(block, rule.symbols[place]?.block ?? [], name) }));
  const change = part === "start" ? { start: cut(uncut.start, rule.start, figure) } : { symbols: blocks() };
  return toRule(scene, { ...rule, ...change }, { sizes, uncut });
}

/**
 * @param {Scene} scene @param {number | null} place The symbol whose block has the cell, or `null` for the start.
 * @param {number} row @param {number} column @param {string} cell
 */
export function setCell(scene, place, row, column, cell) {
  const { rule } = scene.fractal;
  /** @param {string[]} rows */
  const set = (rows) => withCell(rows, row, column, cell, cell);
  const symbols = rule.symbols.map((symbol, at) => (at === place ? { ...symbol, block: set(symbol.block) } : symbol));
  return toRule(scene, { ...rule, symbols, start: place === null ? set(rule.start) : rule.start });
}

/**
 * Its block is all of itself, and as large as the first.
 * @param {Scene} scene
 */
export function addSymbol(scene) {
  const { rule, names } = scene.fractal;
  const free = [...(/\d/.test(names.at(-1) ?? "") ? "0123456789" : ""), ..."ABCDEFGHIJKLMNOPQ"];
  const name = free.find((name) => !names.includes(name)) ?? "";
  const block = (rule.symbols[0]?.block ?? []).map((row) => name.repeat(row.length));
  return toRule(scene, { ...rule, symbols: [...rule.symbols, { name, block }] });
}

/**
 * Its cells become the first symbol that is left.
 * @param {Scene} scene @param {string} name
 */
export function removeSymbol(scene, name) {
  const { rule } = scene.fractal;
  const symbols = rule.symbols.filter((symbol) => symbol.name !== name);
  return toRule(scene, replaced({ ...rule, symbols }, name, symbols[0]?.name ?? ""), { uncut: null });
}

/**
 * It throws a Mistake if the new name cannot be used.
 * @param {Scene} scene @param {string} from @param {string} to
 * @returns {Partial<State>}
 */
export function renameSymbol(scene, from, to) {
  const [{ state, fractal, pattern }, { palette, uncut }] = [scene, edited(scene)];
  checkName(to, fractal.names);
  /** @param {string} name */
  const rename = (name) => (name === from ? to : name);
  /** @type {(rule: Rule) => Rule} */
  const inRule = (rule) =>
    replaced({ ...rule, symbols: rule.symbols.map(({ name, block }) => ({ name: rename(name), block })) }, from, to);
  /** @type {<T>(values: Record<string, T>) => Record<string, T>} */
  const inKeys = (values) =>
    Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (name === to ? [] : [[rename(name), value]])));
  const density = densitySymbol(state, fractal);
  return {
    ...toRule(scene, inRule(fractal.rule), {
      uncut: uncut && inRule(uncut),
      palette: { chosen: inKeys(palette.chosen), places: inKeys(placesOf(fractal, palette)) },
    }),
    ...toPattern(renamed(state.pattern, pattern.rows, rename)),
    density: density && rename(density),
    components: { ...state.components, of: rename(state.components.of) },
  };
}

/** @param {Scene} scene @param {string} name @param {string} colour */
export function colourSymbol(scene, name, colour) {
  const { palette } = edited(scene);
  const chosen = { ...palette.chosen, ...Object.fromEntries(scene.colours), [name]: colour };
  return toOwn(scene, { palette: { ...palette, chosen } });
}
