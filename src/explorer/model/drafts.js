// What has been typed into a field and is not part of the state: text that is wrong, or that is still being read.

/**
 * @typedef {"carpet" | "rule" | "name" | "depth" | "census"} Scope What a field is about.
 *   A refused name leaves only its message, which lasts until the fractal changes.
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

/**
 * The newest of those that disagree with the grid on show.
 * @param {Holder} state
 */
export const awaitedDraft = (state) =>
  shownDrafts(state).findLast(({ scope }) => scope !== "census" && scope !== "name");

/** @param {Holder} state @param {string} control */
export const draftOf = (state, control) => shownDrafts(state).findLast((draft) => draft.control === control);

/** @param {Holder} state @param {string} control */
export function withoutDraft(state, control) {
  const shown = shownDrafts(state);
  return state.drafts.filter((draft) => draft.control !== control || !shown.includes(draft));
}

/**
 * Without those that were typed under one kind of fractal.
 * @param {Draft[]} drafts @param {string} kind
 */
export const withoutRuleDrafts = (drafts, kind) =>
  drafts.filter((draft) => draft.scope !== "rule" || draft.kind !== kind);

/**
 * The drafts after an edit that makes the fractal another kind, as any edit of a preset does. The rule's stay in sight,
 * and those of the rule that it replaces go.
 * @param {Holder} state @param {string} kind
 */
export const draftsUnder = ({ drafts, source }, kind) =>
  kind === source.kind
    ? drafts
    : withoutRuleDrafts(drafts, kind).map((draft) =>
        draft.scope === "rule" && draft.kind === source.kind ? { ...draft, kind } : draft,
      );
