// Hands out a link's fields, and remembers what is wrong with them.

import { Mistake, attempt } from "../model/values.js";

export class Reader {
  /** @type {string[]} */
  faults = [];
  #unread;

  /** @param {string} fragment */
  constructor(fragment) {
    this.#unread = [...new URLSearchParams(fragment.replace(/^#/, ""))];
  }

  /**
   * A field, unless it is missing or wrong.
   * @template T
   * @param {string} name @param {(text: string) => T} read It may throw a Mistake.
   * @param {string} [ifMissing] The fault if it is not there.
   */
  take(name, read, ifMissing) {
    const at = this.#unread.findIndex(([other]) => other === name);
    if (at < 0 && ifMissing) this.faults.push(ifMissing);
    const text = at < 0 ? undefined : this.#unread.splice(at, 1)[0]?.[1];
    const value = text === undefined ? undefined : attempt(() => read(text));
    if (!(value instanceof Mistake)) return value;
    this.leaveOut(`${name}=${text}`, value.message);
    return undefined;
  }

  /** @param {string} part @param {string} why */
  leaveOut(part, why) {
    this.faults.push(`Part of this link, “${part.slice(0, 60)}”, was left out. ${why}`);
  }

  /** The first few faults. A field that nothing took is one, unless another fault may explain it. */
  report() {
    if (this.faults.length === 0) {
      for (const [name, text] of this.#unread) this.leaveOut(`${name}=${text}`, "It has no meaning beside the rest.");
    }
    return this.faults.slice(0, 3).join(" ");
  }
}
