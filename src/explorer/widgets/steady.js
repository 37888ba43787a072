// Keeps the control in use where it is, and the focus near it, while the page changes around them.

import { element } from "./dom.js";

/** @param {Element} part */
const isShown = (part) => part.getClientRects().length > 0;

/**
 * They scroll by themselves beside the picture, and with the page under it.
 * @param {number} pixels
 */
export function scrollControls(pixels) {
  const controls = element("controls", HTMLElement);
  (getComputedStyle(controls).overflowY === "visible" ? window : controls).scrollBy(0, pixels);
}

/** For a control that a click takes away: the rest of a double click would fall on whatever takes its place. */
export function ignoreRepeatedClicks() {
  const ended = new AbortController();
  /** @param {MouseEvent} event */
  const ignore = (event) => {
    if (event.detail < 2) return ended.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true, signal: ended.signal });
}

/** @param {() => void} change */
export function steadily(change) {
  const [focused, controls] = [document.activeElement, element("controls", HTMLElement)];
  if (!(focused instanceof HTMLElement) || focused === document.body) return change();
  const around = [];
  for (let parent = focused.parentElement; parent; parent = parent.parentElement) around.push(parent);
  const { top, bottom } = focused.getBoundingClientRect();
  change();

  if (isShown(focused)) {
    const moved = focused.getBoundingClientRect().top - top;
    if (!controls.contains(focused) || bottom < 0 || top > innerHeight || Math.abs(moved) < 1) return;
    scrollControls(moved);
  } else if ([focused, document.body].some((lost) => lost === document.activeElement)) {
    const refuge = around.includes(controls) ? around.find(isShown) : null;
    if (refuge) refuge.tabIndex = -1;
    (refuge ?? element("canvas", HTMLElement)).focus({ preventScroll: true });
  }
}
