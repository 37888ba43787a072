// The rule's controls. They show whichever fractal is chosen, and any change makes it the user's own rule.

import { Cells, MAX_BUTTONS, nextSymbol } from "./cells.js";
import { create, element, isOpen, onClick, setEnabled, setText } from "./dom.js";
import { attempt, field, showTypo, wholeNumber } from "./field.js";
import {
  MAX_SIDE,
  MAX_SYMBOLS,
  Mistake,
  readBlocks,
  replaced,
  resized,
  ruleOf,
  trimmed,
  withCell,
  writeBlocks,
} from "./rule.js";

/**
 * @import {Rule, RuleSymbol} from "./rule.js"
 * @import {Page, Scene, State} from "./state.js"
 */

/** @param {Scene} scene */
const editedRule = ({ state: { source }, fractal }) => (source.kind === "rule" ? source.own : fractal.rule);

/**
 * The change to a new rule. A grid of another shape is shown whole.
 * @param {Scene} scene @param {Rule} own
 * @returns {Partial<State>}
 */
function toRule({ state, fractal: { rule } }, own) {
  const sameShape = JSON.stringify([own.size, own.startSize]) === JSON.stringify([rule.size, rule.startSize]);
  return { source: { ...state.source, kind: "rule", own }, ...(!sameShape && { view: null }) };
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function editor(page) {
  /** @param {(rule: Rule) => Rule} change */
  const edit = (change) => page.update(toRule(page.scene(), change(editedRule(page.scene()))));

  const sizes = /** @type {const} */ ([
    ["block", "size"],
    ["start", "startSize"],
  ]).flatMap(([id, size]) =>
    /** @type {const} */ (["rows", "columns"]).map((axis) => {
      const show = field(page, `${id}-${axis}`, (text, scene) => {
        const rule = editedRule(scene);
        const next = {
          ...rule,
          [size]: { ...rule[size], [axis]: wholeNumber(text, `The ${id}'s ${axis}`, 1, MAX_SIDE) },
        };
        if (next.size.rows * next.size.columns === 1) throw new Mistake("A block needs at least two cells.");
        return toRule(scene, next);
      });
      return (/** @type {Scene} */ scene) => show(scene, scene.fractal.rule[size][axis]);
    }),
  );

  const start = new Cells(element("start", HTMLElement), (row, column, typed) => {
    const { names, figure, rule: shown } = page.scene().fractal;
    const symbol = nextSymbol(names, shown.start[row]?.[column], typed);
    if (symbol)
      edit((rule) => ({
        ...rule,
        start: withCell(grown(rule.start, rule.startSize, figure), row, column, symbol, figure),
      }));
  });
  onClick("add-symbol", () =>
    edit((rule) => {
      const taken = rule.symbols.map(({ name }) => name);
      const name =
        [...(/\d/.test(taken.at(-1) ?? "") ? "0123456789" : ""), ..."ABCDEFGHIJKLMNOPQ"].find(
          (name) => !taken.includes(name),
        ) ?? "";
      return { ...rule, symbols: [...rule.symbols, { name, block: [] }] };
    }),
  );
  const showText = field(page, "rule-text", (text, scene) => toRule(scene, readText(text, scene.fractal.rule)));

  const list = element("symbols", HTMLElement);
  /** @type {((scene: Scene) => void)[]} */
  const cards = [];
  return (scene) => {
    if (!isOpen("rule-panel")) return;
    const { rule } = scene.fractal;
    while (cards.length < rule.symbols.length) cards.push(symbolCard(page, list, cards.length, edit));
    for (const show of [...sizes, ...cards]) show(scene);
    showTypo(scene, "symbols");
    const drawing =
      Math.max(rule.size.rows, rule.size.columns) > MAX_BUTTONS
        ? "Blocks this large are edited in the text below."
        : "Click a cell for the next symbol, or type one on it.";
    const replacing =
      scene.state.source.kind === "rule" ? "" : " Any change makes this “Your own rule”, in place of the one before.";
    setText("rule-help", `Each symbol becomes its block. ${drawing}${replacing}`);
    setEnabled("add-symbol", rule.symbols.length < MAX_SYMBOLS);
    start.show(rule.start, scene.colours, rule.startSize);
    showText(scene, `${writeBlocks(rule, "\n")}\nstart:${rule.start.join("/")}`);
  };
}

/**
 * `rows` with at least the cells that `size` shows.
 * @param {string[]} rows @param {import("./rule.js").Size} size @param {string} filler
 */
function grown(rows, size, filler) {
  return resized(
    rows,
    { rows: Math.max(rows.length, size.rows), columns: Math.max(rows[0]?.length ?? 0, size.columns) },
    filler,
  );
}

/**
 * Reads blocks, and a line `start:…`. With no such line, the rule starts from its first symbol.
 * @param {string} text @param {Rule} present Lends its colours.
 * @returns {Rule}
 */
function readText(text, present) {
  const line = /(?:^|[,\n])\s*start\s*[:=]([^,\n]*)/i;
  const blocks = readBlocks(text.replace(line, ""));
  const start = line.exec(text)?.[1] ?? blocks[0]?.[0] ?? "";
  const rule = ruleOf(blocks, (blocks.some(([name]) => name === " ") ? start : start.replace(/\s/g, "")).split("/"));
  /** @type {(name: string) => string | undefined} */
  const colour = (name) => present.symbols.find((symbol) => symbol.name === name)?.colour;
  return { ...rule, symbols: rule.symbols.map((symbol) => ({ ...symbol, colour: colour(symbol.name) })) };
}

/**
 * Adds the controls for the symbol at one place: its name, its colour and its block.
 * @param {Page} page @param {HTMLElement} list @param {number} place @param {(change: (rule: Rule) => Rule) => void} edit
 * @returns {(scene: Scene) => void}
 */
function symbolCard(page, list, place, edit) {
  /** @type {(rule: Rule, change: (symbol: RuleSymbol) => Partial<RuleSymbol>) => Rule} */
  const withSymbol = (rule, change) => ({
    ...rule,
    symbols: rule.symbols.map((symbol, at) => (at === place ? { ...symbol, ...change(symbol) } : symbol)),
  });
  const nameNow = () => page.scene().fractal.names[place] ?? "";

  const name = create("input", { ariaLabel: `Symbol ${place + 1}`, spellcheck: false, autocapitalize: "off" });
  name.addEventListener("focus", () => name.select());
  name.addEventListener("input", (event) => {
    // Whatever is typed replaces the one character there.
    const typed = (event instanceof InputEvent && event.data) || nameNow();
    attempt(page, "symbols", () => {
      const [scene, old] = [page.scene(), nameNow()];
      const own = withSymbol(replaced(editedRule(scene), old, typed), () => ({ name: typed }));
      const { symbols, start } = trimmed(own);
      ruleOf(
        symbols.map(({ name, block }) => [name, block]),
        start,
      );
      return { ...toRule(scene, own), pattern: scene.pattern.rows.join("\n").split(old).join(typed) };
    });
  });
  const colour = create("input", { type: "color", ariaLabel: `The colour of symbol ${place + 1}` });
  colour.addEventListener("input", () => edit((rule) => withSymbol(rule, () => ({ colour: colour.value }))));
  const remove = create("button", {
    type: "button",
    textContent: "×",
    title: "Remove this symbol",
    ariaLabel: `Remove symbol ${place + 1}`,
  });
  remove.addEventListener("click", () =>
    edit((rule) => {
      const symbols = rule.symbols.filter((_, at) => at !== place);
      return replaced({ ...rule, symbols }, nameNow(), symbols[0]?.name ?? "");
    }),
  );
  const block = new Cells(
    create("div", { className: "cells", role: "group", ariaLabel: `The block of symbol ${place + 1}` }),
    (row, column, typed) => {
      const { names, rule: shown } = page.scene().fractal;
      const symbol = nextSymbol(names, shown.symbols[place]?.block[row]?.[column], typed);
      if (symbol)
        edit((rule) => withSymbol(rule, ({ name, block }) => ({ block: withCell(block, row, column, symbol, name) })));
    },
  );
  const card = create(
    "div",
    { className: "symbol" },
    create("div", { className: "row" }, name, colour, remove),
    block.container,
  );
  list.append(card);

  return ({ fractal: { rule }, colours }) => {
    const symbol = rule.symbols[place];
    card.hidden = !symbol;
    if (!symbol) return;
    if (name.value !== symbol.name) name.value = symbol.name;
    if (colour.value !== colours.get(symbol.name)) colour.value = colours.get(symbol.name) ?? "";
    remove.disabled = rule.symbols.length < 2;
    block.show(symbol.block, colours, rule.size);
  };
}
