// A card for each symbol of the rule: its name, its colour and its block.

import { addSymbol, colourSymbol, isEditable, removeSymbol, renameSymbol, setCell } from "../model/edits.js";
import { sizeOf } from "../model/grid.js";
import { MAX_SYMBOLS, visible } from "../model/rule.js";
import { Mistake, attempt } from "../model/values.js";
import { Cells, nextSymbol } from "../widgets/cells.js";
import { create, element, onClick, setEnabled, setText } from "../widgets/dom.js";
import { ignoreRepeatedClicks } from "../widgets/steady.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 */

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function symbolCards(page) {
  onClick("add-symbol", () => page.update(addSymbol(page.scene())));
  /** @type {((scene: Scene) => void)[]} */
  const cards = [];
  let lastState = page.scene().state;
  return (scene) => {
    const { names } = scene.fractal;
    while (cards.length < names.length) cards.push(symbolCard(page, cards.length));
    for (const show of cards) show(scene);
    // A name that was refused is not kept, so its message lasts only until something changes.
    if (scene.state !== lastState) setText("symbols-error", "");
    lastState = scene.state;
    setEnabled("add-symbol", names.length < MAX_SYMBOLS);
  };
}

/**
 * Adds the card for whichever symbol is at one place.
 * @param {Page} page @param {number} place
 * @returns {(scene: Scene) => void}
 */
function symbolCard(page, place) {
  const symbol = () => page.scene().fractal.names[place] ?? "";

  const name = create("input", { ariaLabel: `Symbol ${place + 1}`, spellcheck: false, autocapitalize: "off" });
  name.addEventListener("focus", () => name.select());
  name.addEventListener("input", (event) => {
    // Whatever is typed replaces the one character there.
    const [scene, text] = [page.scene(), (event instanceof InputEvent && event.data) || symbol()];
    const change = attempt(() => (text === symbol() ? {} : renameSymbol(scene, symbol(), text)));
    if (!(change instanceof Mistake)) return page.update(change);
    page.refresh();
    setText("symbols-error", change.message);
  });

  const colour = create("input", { type: "color", ariaLabel: `The colour of symbol ${place + 1}` });
  colour.addEventListener("input", () =>
    page.update(colourSymbol(page.scene(), symbol(), colour.value), `colour ${place}`),
  );

  const remove = create("button", {
    type: "button",
    textContent: "×",
    title: "Remove this symbol",
    ariaLabel: `Remove symbol ${place + 1}`,
  });
  remove.addEventListener("click", () => {
    if (page.scene().fractal.names.length > 1) page.update(removeSymbol(page.scene(), symbol()));
    ignoreRepeatedClicks();
  });

  const cells = new Cells(
    create("div", { className: "cells", role: "group", ariaLabel: `The block of symbol ${place + 1}` }),
    (row, column, typed) => {
      const scene = page.scene();
      const cell = nextSymbol(scene.fractal.names, scene.fractal.rule.symbols[place]?.block[row]?.[column], typed);
      if (cell && isEditable(scene)) page.update(setCell(scene, place, row, column, cell));
    },
  );
  const heading = create("div", { className: "row" }, name, colour, remove);
  const card = create("div", { className: "symbol" }, heading, cells.container);
  element("symbols", HTMLElement).append(card);

  return ({ fractal: { rule }, colours }) => {
    const shown = rule.symbols[place];
    card.hidden = !shown;
    if (!shown) return;
    if (name.value !== visible(shown.name)) name.value = visible(shown.name);
    if (colour.value !== colours.get(shown.name)) colour.value = colours.get(shown.name) ?? "";
    setEnabled(remove, rule.symbols.length > 1);
    cells.show(shown.block, colours, sizeOf(shown.block));
  };
}
