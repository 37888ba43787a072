// Checks the numbers that are typed into a control or a link.

/** The longest side of a block or a start that the page draws. */
export const MAX_SIDE = 64;

/** Something that the user typed, and that the message says is wrong. */
export class Mistake extends Error {}

/**
 * What `read` gives, or else the Mistake that it throws.
 * @template T
 * @param {() => T} read
 * @returns {T | Mistake}
 */
export function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Mistake) return error;
    throw error;
  }
}

/**
 * @param {string} text @param {string} what Begins the message of a Mistake. @param {number} least @param {number} most
 */
export function wholeNumber(text, what, least, most) {
  const digits = text.trim().replace(/,(?=\d{3}\b)/g, "");
  if (/^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most) return Number(digits);
  throw new Mistake(`${what} must be a whole number from ${least} to ${most.toLocaleString("en")}.`);
}

/** @param {string} text */
export const readSide = (text) => wholeNumber(text, "The block's side", 3, MAX_SIDE);

/** @param {string} text @param {number} n */
export function readCentre(text, n) {
  const [k, least] = [Number(text), 2 - (n % 2)];
  if (/^\s*\d+\s*$/.test(text) && k >= least && k <= n - 2 && k % 2 === n % 2) return k;
  const allowed = n < 5 ? String(least) : `${n % 2 ? "odd" : "even"}, from ${least} to ${n - 2}`;
  throw new Mistake(`In a block of side ${n} the centre must be ${allowed}.`);
}
