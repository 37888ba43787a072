// Sends one request, by a URL that is relative to the page, and says what went wrong with it.

/**
 * @import {Fractal} from "../model/fractal.js"
 * @typedef {Record<string, string | number | bigint>} Fields
 * @typedef {string | ((advice: Record<string, string | undefined>) => string)} TooMuch
 *   What to say if the service will not do so much. A function is given the fields with which it would.
 * @typedef {{url: URL, body?: string, format?: string}} Request
 */

/** Proxies refuse long URLs, so a longer request goes by POST. */
const MAX_URL = 4000;
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  json: "application/json",
  npy: "application/octet-stream",
  png: "image/png",
  svg: "image/svg+xml",
  stl: "model/stl",
};

/** @type {Set<string>} URLs for which the browser's cache may hold something else's answer. */
const distrusted = new Set();

/** An answer that did not come. */
export class Failure extends Error {
  /** The field that the service blames, if any. */
  field = "";

  /** @param {string} message @param {"passing" | "limit" | "invalid"} cause Only the last cannot end by itself. */
  constructor(message, cause) {
    super(message);
    this.cause = cause;
  }
}

/** @param {string} path */
export const urlOf = (path) => new URL(path, document.baseURI);

/**
 * @param {Fractal} fractal @param {string} question @param {Fields} fields
 * @returns {Request}
 */
export function requestOf(fractal, question, fields) {
  const entries = Object.entries({ ...fractal.fields, ...fields }).map(([name, value]) => [name, String(value)]);
  const [url, format] = [urlOf(`${fractal.prefix}/${question}`), String(fields.format ?? "json")];
  const query = String(new URLSearchParams(entries)).replaceAll("%2F", "/").replaceAll("+", "%20");
  if (query.length > MAX_URL) return { url, format, body: JSON.stringify(Object.fromEntries(entries)) };
  return { url: new URL(`?${query}`, url), format };
}

/**
 * Ends requests that take too long.
 * @param {number} seconds
 */
export function deadline(seconds) {
  const controller = new AbortController();
  setTimeout(
    () => controller.abort(new Failure(`The service has not answered in ${seconds} s.`, "passing")),
    1000 * seconds,
  );
  return controller;
}

/**
 * The whole body of an answer.
 * @param {Request} request @param {AbortSignal} signal
 * @param {TooMuch} [tooMuch]
 */
export async function send({ url, body, format = "json" }, signal, tooMuch) {
  const unreachable = () => {
    throw signal.reason instanceof Failure ? signal.reason : new Failure("The service cannot be reached.", "passing");
  };
  const cache = distrusted.delete(url.href) ? "reload" : "default";
  const head = await fetch(url, { signal, cache, ...(body && { method: "POST", body }) }).catch(unreachable);
  const response = new Response(await head.arrayBuffer().catch(unreachable), { headers: head.headers });
  const mediaType = head.headers.get("content-type")?.split(";")[0];
  if (head.ok && mediaType === MEDIA_TYPES[format]) return response;
  if (head.status === 422 && mediaType === "application/problem+json") throw refusal(await response.json(), tooMuch);
  if ([413, 414].includes(head.status)) throw new Failure("This is too long to send to the service.", "limit");

  distrusted.add(url.href);
  if (head.status === 503) throw new Failure("The service is busy.", "passing");
  if (head.ok)
    throw new Failure("Something other than the service answered, such as a proxy or its login page.", "passing");
  throw new Failure(`The service, or a proxy before it, answered with status ${head.status}.`, "passing");
}

/**
 * @param {{code: string, field: string, detail: string, advice?: Record<string, string>}} problem
 * @param {TooMuch} [tooMuch]
 */
function refusal({ code, field, detail, advice }, tooMuch) {
  if (code !== "limit_exceeded") return Object.assign(new Failure(sentence(detail), "invalid"), { field });
  if (typeof tooMuch === "function") return new Failure(tooMuch(advice ?? {}), "limit");
  if (!tooMuch || !(detail.includes("--max-work-") || advice?.depth))
    return new Failure(`The service refuses: ${detail}.`, "limit");
  return new Failure(advice?.depth ? `${tooMuch} Depth ${advice.depth} would do.` : tooMuch, "limit");
}

/** @param {string} detail It begins with the name of a field, or with an article. */
function sentence(detail) {
  detail = detail.replace("ask /solid", "choose a solid");
  detail = detail
    .replace(/^lsystem /, "L-system ")
    .replace(" of lsystem,", ", the")
    .replaceAll("turtle=", "");
  if (/^(rule|mask|L-system|start|pattern|angle|heading|turtle) /.test(detail)) return `The ${detail}.`;
  if (detail.startsWith("in line ")) return `I${detail.slice(1)}.`;
  return `The service refuses: ${detail}.`;
}
