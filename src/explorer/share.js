// Says where the view is, and takes it elsewhere: as a link, a curl command, a PNG or an SVG.

import { copyButton, create, isOpen, onClick, setEnabled, setText, shorten } from "./dom.js";
import { writeLink } from "./link.js";
import { svgOutlines } from "./outlines.js";
import { colourMap, densityRequest } from "./picture.js";
import { Failure, requestOf, send } from "./service.js";

/**
 * @import {Outline} from "./outlines.js"
 * @import {Picture} from "./picture.js"
 * @import {Scene} from "./state.js"
 */

/**
 * The view as text or, where its cells are too small to see, as a picture of its density.
 * @param {Scene} scene
 */
function curlCommand(scene) {
  const { fractal, camera, view, depth, drawn, density } = scene;
  const { url, body } =
    drawn < depth
      ? densityRequest(scene, density ?? fractal.figure)
      : requestOf(fractal, "region", { depth, ...camera.window(view, depth), format: "text" });
  /** @type {(text: string) => string} */
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(url.href)}${body ? ` -d ${quote(body)}` : ""}${drawn < depth ? " -o density.png" : ""}`;
}

/**
 * The part of the screen that the grid covers.
 * @param {Scene} scene
 */
function covered({ camera, view, drawn }) {
  return camera.clip(camera.place(view, camera.window(view, drawn), drawn));
}

/**
 * @param {Scene} scene @param {Picture} picture
 * @returns {Promise<Blob>}
 */
async function png(scene, picture) {
  picture.paint();
  const { x, y, width, height } = covered(scene);
  const [left = 0, top = 0, right = 0, bottom = 0] = [x, y, x + width, y + height].map((edge, at) =>
    (at < 2 ? Math.ceil : Math.floor)(edge * devicePixelRatio),
  );
  const canvas = new OffscreenCanvas(Math.max(right - left, 1), Math.max(bottom - top, 1));
  canvas.getContext("2d")?.drawImage(picture.canvas, -left, -top);
  return canvas.convertToBlob();
}

/**
 * The service's outlines of the cells, or its density, placed and marked as on the screen.
 * @param {Scene} scene @param {Outline[]} outlines
 */
async function svg(scene, outlines) {
  const { fractal, camera, view, depth, drawn, density, colours } = scene;
  const level = density === null ? drawn : depth;
  const window = camera.window(view, level);
  const box = camera.place(view, window, level);
  const place = `x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" preserveAspectRatio="none"`;
  const request =
    density === null
      ? requestOf(fractal, "region", { depth: drawn, ...window, format: "svg", colors: colourMap(colours) })
      : densityRequest(scene, density);
  const answer = await send(
    request,
    null,
    "The service will not draw so large a view as SVG. Zoom in, or choose less depth.",
  );
  const cells =
    density === null
      ? (await answer.text()).replace(/ width="\d+" height="\d+"/, ` ${place}`)
      : `<image ${place} href="data:image/png;base64,${btoa(Array.from(new Uint8Array(await answer.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""))}"/>\n`;
  const { x, y, width, height } = covered(scene);
  const root = `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.round(width)}" height="${Math.round(height)}" viewBox="${x} ${y} ${width} ${height}">\n`;
  return new Blob([root, cells, svgOutlines(outlines), "</svg>\n"], { type: "image/svg+xml" });
}

/**
 * @param {Picture} picture
 * @returns {(scene: Scene, marks: {outlines: () => Outline[], isComplete: boolean}) => void}
 */
export function sharing(picture) {
  const copy = {
    rows: copyButton("copy-rows"),
    columns: copyButton("copy-columns"),
    link: copyButton("copy-link"),
    curl: copyButton("copy-curl"),
  };
  /** @type {{scene: Scene, outlines: () => Outline[]} | null} */
  let shown = null;
  for (const format of ["png", "svg"]) {
    onClick(`download-${format}`, async () => {
      if (!shown) return;
      const { scene, outlines } = shown;
      try {
        const href = URL.createObjectURL(await (format === "png" ? png(scene, picture) : svg(scene, outlines())));
        create("a", { href, download: `${scene.fractal.name}-depth-${scene.depth}.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        setText("download-error", "");
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        setText("download-error", error.message);
      }
    });
  }

  return (scene, { outlines, isComplete }) => {
    if (scene.state !== shown?.scene.state) setText("download-error", "");
    shown = { scene, outlines };
    if (!isOpen("share-panel")) return;
    const { r1, r2, c1, c2 } = scene.camera.window(scene.view, scene.depth);
    for (const [id, first, last] of /** @type {const} */ ([
      ["rows", r1, r2],
      ["columns", c1, c2],
    ])) {
      setText(id, scene.settled ? `${shorten(first, false)} to ${shorten(last)}` : "–");
      copy[id](scene.settled ? () => `${first} ${last}` : null);
    }
    copy.link(scene.settled ? () => new URL(writeLink(scene), location.href).href : null);
    copy.curl(scene.settled ? () => curlCommand(scene) : null);
    for (const format of ["png", "svg"]) setEnabled(`download-${format}`, picture.isCurrent && isComplete);
  };
}
