// Says where the view is, and takes it elsewhere: as a link, a curl command, a PNG, an SVG or an STL.

import { writeLink } from "../links/write.js";
import { shorten } from "../model/values.js";
import { Failure, deadline } from "../service/client.js";
import { curlCommand } from "../stage/curl.js";
import { fileName, png, printOf, stl, svg } from "../stage/files.js";
import { copyButton } from "../widgets/copy.js";
import { create, element, isOpen, onClick, setBusy, setEnabled, setText, setVisible } from "../widgets/dom.js";

/**
 * @import {Scene} from "../model/scene.js"
 * @import {Marks} from "../stage/picture.js"
 */

/** The seconds that a download may wait for the service. */
const WAIT = 30;

/**
 * A grid that is fitted to another screen would get another depth there, so even then the link names this screen.
 * @param {Scene} scene
 */
const sharedLink = (scene) => new URL(writeLink(scene, true), location.href).href;

/**
 * @returns {(scene: Scene, marks: Marks) => void}
 */
function downloads() {
  const size = element("png-size", HTMLSelectElement);
  /** @type {{scene: Scene, marks: Marks} | null} */
  let shown = null;
  for (const format of /** @type {const} */ (["png", "svg", "stl"])) {
    onClick(`download-${format}`, async () => {
      if (!shown) return;
      const [{ scene, marks }, { signal }] = [shown, deadline(WAIT)];
      setText("download-error", "");
      setBusy(signal, true);
      try {
        const file = await {
          png: () => png(scene, marks, Number(size.value), signal),
          svg: () => svg(scene, marks, signal),
          stl: () => stl(scene, signal),
        }[format]();
        const href = URL.createObjectURL(file);
        create("a", { href, download: fileName(scene, format) }).click();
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
    for (const format of ["png", "svg", "stl"]) setEnabled(`download-${format}`, marks.isComplete);
    for (const id of ["download-svg", "png-size-control"]) setVisible(id, !scene.isBody);
    setVisible("download-stl", scene.fractal.isSolid);
    for (const option of size.options) {
      const { width, height } = printOf(scene, Number(option.value));
      const text = `${option.dataset.name}: ${scene.curve ? `${width} on its longer side` : `${width} × ${height}`}`;
      if (option.text !== text) option.text = text;
    }
  };
}

/**
 * @returns {(scene: Scene, marks: Marks) => void}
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
    copy.link(marks.isValid ? () => sharedLink(scene) : null);
    copy.curl(marks.isValid ? () => curlCommand(scene, marks.point) : null);
    setVisible("bounds", !scene.curve && !scene.isBody);
    showDownloads(scene, marks);
  };
}
