// A button that copies text.

import { element, onClick, setEnabled } from "./dom.js";

/**
 * Makes a button copy text, and say that it has.
 * @param {string} id
 * @returns {(text: (() => string) | null) => void} Says what to copy from now on. With nothing, the button is disabled.
 */
export function copyButton(id) {
  const button = element(id, HTMLButtonElement);
  const label = button.textContent;
  /** @type {(() => string) | null} */
  let current = null;
  onClick(id, async () => {
    button.style.minWidth = `${button.offsetWidth}px`;
    button.textContent = current && (await copy(current())) ? "Copied" : "Cannot copy";
    setTimeout(() => (button.textContent = label), 1200);
  });
  return (text) => {
    current = text;
    setEnabled(button, text !== null);
  };
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP from another host have no clipboard API.
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}
