// A control that is typed into. What it holds is either part of the state, or its own draft.

import { draftOf, withoutDraft } from "../model/drafts.js";
import { Mistake, attempt } from "../model/values.js";
import { element, setText } from "./dom.js";

/**
 * @import {Page} from "../main.js"
 * @import {Draft, Scope} from "../model/drafts.js"
 * @import {Scene, State} from "../model/state.js"
 * @typedef {(text: string, scene: Scene) => Partial<State>} Read It may throw a Mistake.
 */

export class Field {
  #page;
  #input;
  #scope;
  #read;
  #isEntering = false;
  /** @type {string | null} The state's value when the control last agreed with it, however it was spelt there. */
  #agreed = null;

  /**
   * @param {Page} page @param {string} id @param {Scope} scope
   * @param {Read} [read] Without it, each text is an unread draft until it is given to `enter` or `refuse`.
   */
  constructor(page, id, scope, read) {
    this.#page = page;
    this.#input = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (element(id, HTMLElement));
    this.#scope = scope;
    this.#read = read;
    /** @type {{from: Scene, to: State} | null} What the keystrokes since anything else happened have done. */
    let run = null;
    this.#input.addEventListener("input", () => {
      // The last message stays until there is a new one, so that it does not flicker.
      if (!read) return this.refuse(draftOf(page.scene().state, id)?.message ?? "", true);
      // On the way to 45 comes 4, which must leave no trace. So each keystroke starts again from before the first.
      const from = run?.to === page.scene().state ? run.from : page.scene();
      this.enter(read, from);
      run = { from, to: page.scene().state };
    });
    for (const end of ["blur", "change"]) this.#input.addEventListener(end, () => (run = null));
  }

  /**
   * Makes the change that the text asks for, or keeps the text as a draft if it is wrong.
   * @param {Read} read @param {Scene} [from]
   */
  enter(read, from = this.#page.scene()) {
    const change = attempt(() => read(this.#input.value, from));
    if (change instanceof Mistake) return this.refuse(change.message, false, from.state);
    this.#isEntering = true;
    this.#update(from.state, change, []);
    this.#isEntering = false;
  }

  /** @param {string} message @param {boolean} isUnread @param {State} [from] */
  refuse(message, isUnread, from = this.#page.scene().state) {
    const { id: control, value: text } = this.#input;
    this.#update(from, {}, [{ control, scope: this.#scope, kind: from.source.kind, text, message, isUnread }]);
  }

  /** @param {State} from @param {Partial<State>} change @param {Draft[]} drafts Its own, in place of any that it has. */
  #update(from, change, drafts) {
    // A match that an earlier keystroke made meaningless does not come back.
    const [state, { match }] = [{ ...from, ...change }, this.#page.scene().state];
    this.#page.update({ ...state, match, drafts: [...withoutDraft(state, this.#input.id), ...drafts] }, !change.source);
  }

  /**
   * Shows its draft, or else the state's value.
   * @param {Scene} scene @param {string | number} value
   */
  show(scene, value) {
    const [input, read] = [this.#input, this.#read];
    const draft = draftOf(scene.state, input.id);
    setText(`${input.id}-error`, draft?.message ?? "");
    input.ariaInvalid = String(Boolean(draft?.message));
    const text = draft?.text ?? (this.#isEntering || this.#agreed === String(value) ? input.value : String(value));
    if (input.value !== text) input.value = text;
    this.#agreed = draft ? null : String(value);
    if (!draft || !read) return;

    // Another change may have made the text right, or wrong for another reason.
    const now = attempt(() => read(draft.text, scene));
    if (now instanceof Mistake && now.message === draft.message) return;
    queueMicrotask(() => draftOf(this.#page.scene().state, input.id) === draft && this.enter(read));
  }
}
