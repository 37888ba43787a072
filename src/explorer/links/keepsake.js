// Keeps across a reload what the address may not hold: the user's own rule, and a rule's unfinished text.

import { DEFAULT_STATE } from "../model/state.js";
import { readLink, writeRuleLink } from "./link.js";
import { recall, remember } from "./storage.js";

/** @import {State, Surroundings} from "../model/state.js" */

const CONTROL = "rule-text";

/** @param {State} state @param {State} before */
export function keep({ source: { own }, drafts }, before) {
  if (own !== before.source.own) remember("rule", writeRuleLink(own));
  if (drafts === before.drafts) return;
  const texts = drafts.filter(({ control }) => control === CONTROL).map(({ kind, text }) => [kind, text]);
  remember("texts", String(new URLSearchParams(texts)));
}

/**
 * The state to begin from.
 * @param {Surroundings} surroundings
 * @returns {State}
 */
export function kept(surroundings) {
  const { own } = readLink(recall("rule") ?? "", DEFAULT_STATE, surroundings).source;
  const texts = [...new URLSearchParams(recall("texts") ?? "")];
  return {
    ...DEFAULT_STATE,
    source: { ...DEFAULT_STATE.source, own },
    drafts: texts.map(([kind, text]) => ({ control: CONTROL, scope: "rule", kind, text, message: "", isUnread: true })),
  };
}
