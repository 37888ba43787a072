// Says where the view is, and takes it elsewhere: as a link, a curl command, a PNG or an SVG.

import { writeLink } from "../links/link.js";
import { Failure, deadline, requestOf } from "../service/client.js";
import { png, printOf, svg } from "../stage/files.js";
import { pictureRequest } from "../stage/images.js";
import { copyButton } from "../widgets/copy.js";
import { create, element, isOpen, onClick, setBusy, setEnabled, setText, shorten } from "../widgets/dom.js";

/**
 * @import {Scene} from "../model/state.js"
 * @import {Outline} from "../stage/outlines.js"
 * @typedef {{outlines: () => Outline[], isComplete: boolean}} Marks
 */

/** The seconds that a download may wait for the service. */
const WAIT = 30;

/** @param {Scene} scene */
const fileName = ({ fractal, depth }) => `${fractal.name}-depth-${depth}`;

/**
 * The view's cells as text or, where they are too small to see, the picture that stands in for them.
 * @param {Scene} scene
 */
function curlCommand(scene) {
  const { fractal, camera, view, depth, drawn } = scene;
  const { url, body } =
    drawn < depth
      ? pictureRequest(scene, "png").request
      : requestOf(fractal, "region", { depth, ...camera.window(view, depth), format: "text" });
  /** @type {(text: string) => string} */
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return `curl ${quote(url.href)}${body ? ` -d ${quote(body)}` : ""}${drawn < depth ? ` -o ${fileName(scene)}.png` : ""}`;
}

/**
 * A grid that is fitted to another screen would get another depth there, so the link names this one.
 * @param {Scene} scene
 */
function sharedLink(scene) {
  const { state, depth } = scene;
  return new URL(writeLink(state.view ? scene : { ...scene, state: { ...state, depth } }), location.href).href;
}

/**
 * @returns {(scene: Scene, marks: Marks) => void}
 */
function downloads() {
  const size = element("png-size", HTMLSelectElement);
  /** @type {{scene: Scene, marks: Marks} | null} */
  let shown = null;
  for (const format of ["png", "svg"]) {
    onClick(`download-${format}`, async () => {
      if (!shown) return;
      const [{ scene, marks }, { signal }] = [shown, deadline(WAIT)];
      const outlines = marks.outlines();
      setText("download-error", "");
      setBusy(signal, true);
      try {
        const file = await (format === "png"
          ? png(scene, outlines, Number(size.value), signal)
          : svg(scene, outlines, signal));
        const href = URL.createObjectURL(file);
        create("a", { href, download: `${fileName(scene)}.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      } catch (error) {
        setText(
          "download-error",
          error instanceof Failure ? error.message : "This browser cannot make so large a picture.",
        );
      }
      setBusy(signal, false);
    });
  }

  return (scene, marks) => {
    if (scene.state !== shown?.scene.state) setText("download-error", "");
    shown = { scene, marks };
    for (const format of ["png", "svg"]) setEnabled(`download-${format}`, marks.isComplete);
    for (const option of size.options) {
      const { level, width, height } = printOf(scene, Number(option.value));
      const finer = scene.density === null && level !== scene.drawn ? `, cells of depth ${level}` : "";
      const text = `${option.dataset.name}: ${width} × ${height}${finer}`;
      if (option.text !== text) option.text = text;
    }
  };
}

/**
 * @returns {(scene: Scene, marks: Marks) => void} `isComplete` says that the canvas shows the scene and its outlines.
 */
export function sharing() {
  const copy = {
    rows: copyButton("copy-rows"),
    columns: copyButton("copy-columns"),
    link: copyButton("copy-link"),
    curl: copyButton("copy-curl"),
  };
  const showDownloads = downloads();
  return (scene, marks) => {
    if (!isOpen("share-panel")) return;
    const { r1, r2, c1, c2 } = scene.camera.window(scene.view, scene.depth);
    for (const [id, first, last] of /** @type {const} */ ([
      ["rows", r1, r2],
      ["columns", c1, c2],
    ])) {
      setText(id, scene.awaited ? "–" : `${shorten(first, false)} to ${shorten(last)}`);
      copy[id](scene.awaited ? null : () => `${first} ${last}`);
    }
    copy.link(scene.awaited ? null : () => sharedLink(scene));
    copy.curl(scene.awaited ? null : () => curlCommand(scene));
    showDownloads(scene, marks);
  };
}
