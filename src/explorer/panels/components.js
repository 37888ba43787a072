// The number of connected parts that one symbol's cells form, and its formula.

import { componentsOf } from "../model/scene.js";
import { shorten } from "../model/values.js";
import { requestOf, send } from "../service/client.js";
import { Query } from "../service/query.js";
import { copyButton } from "../widgets/copy.js";
import { changeDetector, element, isOpen, setText, setVisible } from "../widgets/dom.js";
import { writeFormula } from "./growth.js";

/**
 * @import {Page} from "../main.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Series} from "./growth.js"
 */

const TOO_MUCH = "Counting these components is too much work for the service.";
const NO_FORMULA = "No formula was found: ever more of these components meet along the edges of the blocks.";

/**
 * @param {Page} page
 * @returns {(scene: Scene) => void}
 */
export function components(page) {
  const [symbol, corners] = [element("components-of", HTMLSelectElement), element("by-corners", HTMLInputElement)];
  const choose = () => page.update({ components: { of: symbol.value, byCorners: corners.checked } });
  for (const control of [symbol, corners]) control.addEventListener("change", choose);
  /** @type {[Query<{count: string}>, Query<Series>]} */
  const [counted, series] = [new Query(page, 100), new Query(page, 150)];
  const [copyCount, copyFormula] = [copyButton("copy-components"), copyButton("copy-components-formula")];
  const hasOtherNames = changeDetector();

  return (scene) => {
    const { state, fractal, depth, awaited } = scene;
    const fields = componentsOf(scene);
    if (hasOtherNames(fractal.names))
      symbol.replaceChildren(
        new Option("nothing", ""),
        ...fractal.names.map((name) => new Option(name.trim() || "space", name)),
      );
    [symbol.value, corners.checked] = [fields?.components ?? "", state.components.byCorners];
    setVisible("corners-control", !fractal.isWord);

    const asked = isOpen("pattern-panel") && !awaited && fields;
    const count = counted.ask(asked && [fractal.key, fields, depth], async (signal) =>
      (await send(requestOf(fractal, "count", { depth, ...fields }), signal, TOO_MUCH)).json(),
    );
    const growth = series.ask(asked && [fractal.key, fields], async (signal) =>
      (await send(requestOf(fractal, "series", { ...fields }), signal, () => NO_FORMULA)).json(),
    );
    const [total, formula] = [count.value?.count, growth.value && writeFormula(growth.value)];
    setVisible("components", Boolean(asked));
    setText("components-count", total ? shorten(BigInt(total)) : count.error ? "–" : "…");
    setText("components-formula", formula?.shown ?? (growth.error || "…"));
    setText("components-error", count.error);
    copyCount(total ? () => total : null);
    copyFormula(formula ? () => formula.copied : null);
  };
}
