// Keeps the control in use where it is, and the focus near it, while the page changes around them.

import { element } from "./dom.js";

/** @param {Element} part */
const isShown = (part) => part.getClientRects().length > 0;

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
    (getComputedStyle(controls).overflowY === "visible" ? window : controls).scrollBy(0, moved);
  } else if ([focused, document.body].some((lost) => lost === document.activeElement)) {
    const refuge = around.includes(controls) ? around.find(isShown) : null;
    if (refuge) refuge.tabIndex = -1;
    (refuge ?? element("canvas", HTMLElement)).focus({ preventScroll: true });
  }
}
