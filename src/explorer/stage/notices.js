// Says why a picture shows nothing, and offers a way to something that can be seen.

import { onDetail } from "../model/detail.js";
import { hasStandIns } from "../model/fractal.js";
import { spell } from "../model/rule.js";
import { toAuto } from "../model/scene.js";
import { Query } from "../service/query.js";
import { onClick, setText, setVisible } from "../widgets/dom.js";
import { hasShot, nearestPlace } from "./curves.js";
import { onlySymbol } from "./flatness.js";

/**
 * @import {Page} from "../main.js"
 * @import {Place} from "../model/plane.js"
 * @import {Scene} from "../model/scene.js"
 * @import {Outline} from "./outlines.js"
 * @import {Image} from "./picture.js"
 */

/**
 * Outlines are something to see, and a notice might cover them.
 * @param {Page} page
 * @returns {(scene: Scene, image: Image | undefined, outlines: () => Outline[]) => string} It gives any error.
 */
export function notices(page) {
  onClick("to-detail", () => {
    const scene = page.scene();
    page.update(scene.curve ? { seeksDetail: true } : { view: onDetail(scene, scene.view) });
  });
  onClick("to-ancestors", () => page.update({ density: null }));
  onClick("to-auto", () => page.update(toAuto(page.scene())));
  const seekDetail = detailSeeker(page);

  return (scene, image, outlines) => {
    const [symbol, { state, density, fractal, isWhole, layer }] = [onlySymbol(scene, image), scene];
    const hasNoStrokes = image?.strokes?.ink.some((opacity) => opacity > 0) === false;
    const isSought = hasNoStrokes && !isWhole && state.seeksDetail;
    const isBlank = (symbol !== undefined && outlines().length === 0) || (hasNoStrokes && !isSought);
    setVisible("blank", isBlank);
    if (isBlank && symbol !== undefined) {
      const whole = `Every cell of this ${layer === null ? "grid" : "layer"} is ${spell(symbol)}.`;
      const instead = layer === null ? "Try another start." : "Try another layer.";
      setText("blank-text", isWhole ? `${whole} ${instead}` : "Everything in view is alike.");
      setVisible("to-detail", !isWhole && onDetail(scene, scene.view) !== null);
    } else if (isBlank) {
      setText("blank-text", isWhole ? "The turtle moves, but draws nothing." : "No stroke is in view.");
      setVisible("to-detail", !isWhole);
    }
    setVisible("even", image?.isEven === true && outlines().length === 0);
    setText("even-symbol", spell(density ?? ""));
    setVisible("to-ancestors", hasStandIns(fractal));
    setVisible("to-auto", !hasStandIns(fractal) && scene.chosenDepth !== null);
    return seekDetail(scene, isSought);
  };
}

/**
 * Takes the camera to the nearest point of a curve.
 * @param {Page} page
 * @returns {(scene: Scene, isSought: boolean) => string} It gives any error.
 */
function detailSeeker(page) {
  /** @type {Query<Place>} */
  const query = new Query(page);
  return (scene, isSought) => {
    if (!hasShot(scene)) return query.ask(null, Promise.reject).error;
    const { fields, shot } = scene.curve;
    const { value, error } = query.ask(isSought && [scene.fractal.key, fields, shot.view], (signal) =>
      nearestPlace(scene, signal),
    );
    if (value)
      queueMicrotask(
        () => page.scene().state === scene.state && page.update({ planeView: { ...shot.view, ...value } }),
      );
    return error;
  };
}
