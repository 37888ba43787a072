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
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/** @param {string} id @param {boolean} visible */
export function setVisible(id, visible) {
  element(id, HTMLElement).hidden = !visible;
}

/**
 * A button that has the focus is only marked as disabled, since it would otherwise drop it.
 * @param {string | HTMLButtonElement} which @param {boolean} enabled
 */
export function setEnabled(which, enabled) {
  const button = typeof which === "string" ? element(which, HTMLButtonElement) : which;
  button.ariaDisabled = String(!enabled);
  button.disabled = !enabled && button !== document.activeElement;
}

/** @type {Set<object>} */
const unfinished = new Set();

/**
 * Marks the stage busy for as long as anything is.
 * @param {object} work @param {boolean} busy
 */
export function setBusy(work, busy) {
  unfinished[busy ? "add" : "delete"](work);
  element("stage", HTMLElement).ariaBusy = String(unfinished.size > 0);
}

/** @returns {import("../model/colours.js").Theme} */
export function theme() {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();
  return { paper: colour("paper"), ink: colour("ink"), accent: colour("accent") };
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
