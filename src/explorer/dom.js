// Small helpers for the page. Text only ever enters it as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/** @param {string} id @param {boolean} visible */
export function setVisible(id, visible) {
  element(id, HTMLElement).hidden = !visible;
}

/** @param {string} id @param {boolean} enabled */
export function setEnabled(id, enabled) {
  element(id, HTMLButtonElement).disabled = !enabled;
}

/** @param {string} id */
export function isOpen(id) {
  return element(id, HTMLDetailsElement).open;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, string | number | boolean>} properties @param {Node[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function create(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** Makes a test for whether something differs from what it was last given, so that the page is not rebuilt in vain. */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown} */ value) => last !== (last = JSON.stringify(value));
}

/** @param {bigint} number */
export function shorten(number, withLength = true) {
  const digits = String(number);
  if (digits.length <= 15) return number.toLocaleString("en");
  const length = withLength ? `\n(${digits.length.toLocaleString("en")} digits)` : "";
  return `${digits.slice(0, 7)}…${digits.slice(-7)}${length}`;
}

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
  button.addEventListener("click", async () => {
    button.style.minWidth = `${button.offsetWidth}px`;
    button.textContent = current && (await copy(current())) ? "Copied" : "Cannot copy";
    setTimeout(() => (button.textContent = label), 1200);
  });
  return (text) => {
    current = text;
    button.disabled = !text;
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
