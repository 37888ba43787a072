// Says where the view is, and takes it elsewhere: as a link, a curl command or a PNG.

import { copyOnClick, element, onClick, setText, shorten } from "./dom.js";
import { get, urlOf } from "./service.js";
import { Task } from "./task.js";

/** @import {Scene} from "./main.js" */

/** @param {Scene} scene */
export function showView({ camera, view }) {
  for (const button of element("sharing", HTMLElement).querySelectorAll("button")) button.disabled = false;
  /** @type {(first: bigint, last: bigint) => string} */
  const range = (first, last) => `${shorten(first, false)} to ${shorten(last, false)}`;
  const { r1, r2, c1, c2 } = camera.window(view);
  setText("rows", range(r1, r2));
  setText("columns", range(c1, c2));
}

/** @param {() => Scene} scene @param {() => string} fragment */
export function offerSharing(scene, fragment) {
  const bounds = () => scene().camera.window(scene().view);
  /** @param {Record<string, string | number>} format */
  const region = (format) => urlOf(scene().fractal.choice, "region", { depth: scene().view.depth, ...bounds(), ...format });

  copyOnClick("copy-rows", () => `${bounds().r1} ${bounds().r2}`);
  copyOnClick("copy-columns", () => `${bounds().c1} ${bounds().c2}`);
  copyOnClick("copy-link", () => new URL(fragment(), location.href).href);
  copyOnClick("copy-curl", () => `curl '${region({ format: "text" }).href.replaceAll("'", "%27")}'`);

  const download = new Task("download");
  onClick("download", () =>
    download.start(async (signal) => {
      const { fractal, view } = scene();
      const png = await (await get(region({ format: "png", scale: Math.max(Math.round(view.cell * devicePixelRatio), 1) }), signal)).blob();
      const href = URL.createObjectURL(png);
      Object.assign(document.createElement("a"), { href, download: `${fractal.choice.fractal}-depth-${view.depth}.png` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }),
  );
}
