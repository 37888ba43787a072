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
 * A number for a sentence or a label. A long one loses its middle.
 * @param {bigint} number
 */
export function shorten(number, withLength = true) {
  const digits = String(number);
  if (digits.length <= 15) return number.toLocaleString("en");
  const length = withLength ? `\n(${digits.length.toLocaleString("en")} digits)` : "";
  return `${digits.slice(0, 7)}…${digits.slice(-7)}${length}`;
}

/**
 * Digits, perhaps with commas between thousands, or a power of ten such as `1e9` or `10^9`.
 * @param {string} text @param {string} what Begins the message of a Mistake. @param {bigint} most
 */
export function bigNumber(text, what, most, least = 0n) {
  const typed = text.trim().replace(/,(?=\d{3}\b)/g, "");
  const [, digits, zeros = "0"] = /^(\d+)(?:e(\d{1,5}))?$/i.exec(typed.replace(/^10\^/, "1e")) ?? [];
  const value = digits === undefined ? -1n : BigInt(digits) * 10n ** BigInt(zeros);
  if (value >= least && value <= most) return value;
  throw new Mistake(`${what} must be a whole number from ${least} to ${shorten(most, false)}.`);
}

/** @param {string} text @param {string} what @param {number} least @param {number} most */
export const wholeNumber = (text, what, least, most) => Number(bigNumber(text, what, BigInt(most), BigInt(least)));

/**
 * It is `null` for the depth that follows the zoom.
 * @param {string} text @param {number} most
 */
export const readDepth = (text, most) =>
  "auto".startsWith(text.trim().toLowerCase()) ? null : wholeNumber(text, "The depth", 0, most);

/** @param {string} text */
export const readSide = (text) => wholeNumber(text, "The block's side", 3, MAX_SIDE);

/** @param {string} text @param {number} n */
export function readCentre(text, n) {
  const [k, least] = [Number(text), 2 - (n % 2)];
  if (/^\s*\d+\s*$/.test(text) && k >= least && k <= n - 2 && k % 2 === n % 2) return k;
  const allowed = n < 5 ? String(least) : `${n % 2 ? "odd" : "even"}, from ${least} to ${n - 2}`;
  throw new Mistake(`In a block of side ${n} the centre must be ${allowed}.`);
}
