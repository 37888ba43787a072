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

/** The control for each field that the service may name. */
const CONTROLS = new Map(
  Object.entries({ preset: "fractal", mask: "mask", n: "n", k: "k", depth: "depth", pattern: "pattern" }),
);

/**
 * Shows an error beside the control that it names, or else beside `fallback`.
 * @param {string} fallback @param {Error & {field?: string}} error
 * @returns {() => void} Hides it again.
 */
export function showError(fallback, error) {
  const control = CONTROLS.get(error.field ?? "") ?? fallback;
  /** @param {string} message */
  const show = (message) => {
    setText(`${control}-error`, message);
    document.getElementById(control)?.setAttribute("aria-invalid", String(message !== ""));
  };
  show(error.message);
  return () => show("");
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
 * @param {string} id @param {() => string} text
 */
export function copyOnClick(id, text) {
  const button = element(id, HTMLButtonElement);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    button.style.minWidth = `${button.offsetWidth}px`;
    button.textContent = (await copy(text())) ? "Copied" : "Cannot copy";
    setTimeout(() => (button.textContent = label), 1200);
  });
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
