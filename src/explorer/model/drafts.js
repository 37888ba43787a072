// What has been typed into a field and is not part of the state: text that is wrong, or that is still being read.

/**
 * @typedef {"carpet" | "rule" | "depth" | "census"} Scope What a field is about.
 * @typedef {object} Draft
 * @property {string} control The field's id.
 * @property {Scope} scope
 * @property {string} kind The fractal that it was typed under. One about a fractal waits while another is shown.
 * @property {string} text
 * @property {string} message
 * @property {boolean} isUnread Whether the service has yet to say what the text means.
 * @typedef {{drafts: Draft[], source: {kind: string}}} Holder
 */

/**
 * Those that are in their fields now, the newest last.
 * @param {Holder} state
 */
export const shownDrafts = ({ drafts, source }) =>
  drafts.filter(({ scope, kind }) => scope === "depth" || scope === "census" || kind === source.kind);

/** @param {Holder} state @param {string} control */
export const draftOf = (state, control) => shownDrafts(state).findLast((draft) => draft.control === control);

/** @param {Holder} state @param {string} control */
export function withoutDraft(state, control) {
  const shown = shownDrafts(state);
  return state.drafts.filter((draft) => draft.control !== control || !shown.includes(draft));
}

/**
 * The drafts after an edit that makes the fractal another kind, as any edit of a preset does. The rule's stay in sight.
 * @param {Holder} state @param {string} kind
 */
export const draftsUnder = ({ drafts, source }, kind) =>
  drafts.map((draft) => (draft.scope === "rule" && draft.kind === source.kind ? { ...draft, kind } : draft));
