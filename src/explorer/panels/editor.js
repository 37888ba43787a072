// The rule's controls. They show whichever fractal is chosen, and any change makes it the user's own rule.

import { draftOf } from "../model/drafts.js";
import { editedRule, toRule } from "../model/edits.js";
import { grown, ruleOf, withCell, writeBlocks } from "../model/rule.js";
import { MAX_SIDE, Mistake, wholeNumber } from "../model/values.js";
import { Query } from "../service/query.js";
import { readRule } from "../service/reading.js";
import { Cells, MAX_BUTTONS, nextSymbol } from "../widgets/cells.js";
import { element, isOpen, setText } from "../widgets/dom.js";
import { Field } from "../widgets/field.js";
import { symbolCards } from "./symbols.js";

/**
 * @import {Page} from "../main.js"
 * @import {Rule} from "../model/rule.js"
 * @import {Scene} from "../model/state.js"
 * @import {Reading} from "../service/reading.js"
 */

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function editor(page) {
  const parts = [
    sizeField(page, "block", "size", "rows"),
    sizeField(page, "block", "size", "columns"),
    sizeField(page, "start", "startSize", "rows"),
    sizeField(page, "start", "startSize", "columns"),
    symbolCards(page),
    startCells(page),
  ];
  const showText = ruleText(page);
  return (scene) => {
    showText(scene);
    if (!isOpen("rule-panel")) return;
    for (const show of parts) show(scene);
    const { size } = scene.fractal.rule;
    const drawing =
      Math.max(size.rows, size.columns) > MAX_BUTTONS
        ? "Blocks this large are edited in the text below."
        : "Click a cell for the next symbol, or type one on it.";
    const replacing =
      scene.state.source.kind === "rule" ? "" : " Any change makes this “Your own rule”, in place of the one before.";
    setText("rule-help", `Each symbol becomes its block. ${drawing}${replacing}`);
  };
}

/**
 * @param {Page} page @param {string} name @param {"size" | "startSize"} size @param {"rows" | "columns"} axis
 * @returns {(scene: Scene) => void}
 */
function sizeField(page, name, size, axis) {
  const field = new Field(page, `${name}-${axis}`, "rule", (text, scene) => {
    const rule = editedRule(scene);
    const next = {
      ...rule,
      [size]: { ...rule[size], [axis]: wholeNumber(text, `The ${name}'s ${axis}`, 1, MAX_SIDE) },
    };
    if (next.size.rows * next.size.columns === 1) throw new Mistake("A block needs at least two cells.");
    return next[size][axis] === rule[size][axis] ? {} : toRule(scene, next);
  });
  return (scene) => field.show(scene, scene.fractal.rule[size][axis]);
}

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function startCells(page) {
  const cells = new Cells(element("start", HTMLElement), (row, column, typed) => {
    const scene = page.scene();
    const [{ names, figure, rule: shown }, rule] = [scene.fractal, editedRule(scene)];
    const symbol = nextSymbol(names, shown.start[row]?.[column], typed);
    if (!symbol) return;
    const start = withCell(grown(rule.start, rule.startSize, figure), row, column, symbol, figure);
    page.update(toRule(scene, { ...rule, start }));
  });
  return ({ fractal: { rule }, colours }) => cells.show(rule.start, colours, rule.startSize);
}

/** @param {Rule} rule */
const written = (rule) => `${writeBlocks(rule, "\n")}\nstart:${rule.start.join("/")}`;

/**
 * The whole rule as text, which the service reads.
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
function ruleText(page) {
  const field = new Field(page, "rule-text", "rule");
  /** @type {Query<Reading>} */
  const query = new Query(page, 60);
  /** @param {Reading} reading */
  const enter = ({ blocks, start }) =>
    field.enter((_, scene) => {
      const rule = ruleOf(
        blocks.map(([name, block]) => [name, block.split("/")]),
        start.split("/"),
      );
      if (written(rule) === written(scene.fractal.rule)) return {};
      return toRule(scene, { ...rule, colours: scene.fractal.rule.colours });
    });

  return (scene) => {
    const draft = draftOf(scene.state, "rule-text");
    if (draft || isOpen("rule-panel")) field.show(scene, written(scene.fractal.rule));
    const { value, error, isInvalid } = query.ask(draft?.isUnread && [draft.text], (signal) =>
      readRule(draft?.text ?? "", signal),
    );
    if (!draft || !(value || isInvalid || (error && error !== draft.message))) return;
    queueMicrotask(() => {
      if (draftOf(page.scene().state, "rule-text") !== draft) return;
      if (value) enter(value);
      else field.refuse(error, !isInvalid);
    });
  };
}
