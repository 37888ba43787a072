// The labelled lines that may stand among a rule's entries, as in `axiom: F` and `angle: 60`. The service reads the rest.

import { Mistake } from "./values.js";

/** The start runs up to the next entry. A `;` that ends a line may be a cell. */
const START =
  /(?:^|[,;\n])[ \t]*(?:start|axiom)\s*[:=](.*?)(?=(?:[,\n]|;(?!\n))[\s{[(]*["']?\S["']?\s*(?::|=|->|→|↦)|$)/is;
/** It takes a decimal comma with it, so that `22,5` is refused and not read as 22. */
const ANGLE = /(?:^|[,;\n])[ \t]*angle\s*[:=][ \t]*([^\s,;°]*(?:,\d+(?!.*[:=→↦>]))?)[ \t]*(?:°|deg(?:rees)?)?/i;
/** Text that adds nothing to the entries: a label in front of them, or a list of their symbols. */
const REDUNDANT = /^[ \t]*(?:(?:rules?|productions?)[ \t\d]*:[ \t]*|(?:variables|constants|alphabet)[ \t]*:.*)/gim;
const OTHER_LABEL = /^[ \t]*(?!start|axiom)([a-z]{3,})[ \t]*:/im;

/**
 * The text of the angle's line, if there is one.
 * @param {string} text
 */
export const angleIn = (text) => ANGLE.exec(text)?.[1];

/**
 * Takes a text apart. It throws a Mistake for a line that it cannot use.
 * @param {string} text
 */
export function withoutLabels(text) {
  const angle = angleIn(text);
  if (angle !== undefined && !/^[\d./-]+$/.test(angle))
    throw new Mistake("The line “angle” must give degrees, such as 60, 22.5 or 360/7.");
  const rest = text.replace(ANGLE, "").replace(REDUNDANT, "");
  const [, label] = OTHER_LABEL.exec(rest) ?? [];
  if (label)
    throw new Mistake(`Remove the line “${label}”. The text takes the rule, its start or axiom, and an angle.`);
  const blocks = rest.replace(START, "");
  const start = START.exec(rest)?.[1];
  const hasSpaceSymbol = /(^|[,\n]) :/.test(blocks);
  return { blocks, start: hasSpaceSymbol ? start : start?.replace(/^ +/, ""), angle };
}
