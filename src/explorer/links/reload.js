// Keeps across a reload what the address may not hold: the user's own rule, and the drafts in its fields.
// The reload may bring a later release, which must still read both.

import { DEFAULT_STATE } from "../model/state.js";
import { readLink, writeRuleLink } from "./link.js";
import { recall, remember } from "./storage.js";

/** @import {State, Surroundings} from "../model/state.js" */

/** @param {State} state @param {State} before */
export function saveForReload({ source: { own }, drafts }, before) {
  if (own !== before.source.own) remember("rule", writeRuleLink(own));
  if (drafts !== before.drafts) remember("drafts", JSON.stringify(drafts.filter(({ scope }) => scope === "rule")));
}

/**
 * The state to begin from.
 * @param {Surroundings} surroundings
 * @returns {State}
 */
export function restoreAfterReload(surroundings) {
  const { own } = readLink(recall("rule") ?? "", DEFAULT_STATE, surroundings).source;
  return { ...DEFAULT_STATE, source: { ...DEFAULT_STATE.source, own }, drafts: JSON.parse(recall("drafts") ?? "[]") };
}
