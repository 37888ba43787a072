// Which colour each symbol has. Until one is chosen they follow the theme, and from then on the rule holds them all.

/**
 * @import {Rule} from "./rule.js"
 * @typedef {Map<string, string>} Colours Each symbol's colour as `#rrggbb`, in the rule's order.
 * @typedef {{paper: string, ink: string, accent: string}} Theme
 */

/** The service's own colours for the third symbol on. */
const PALETTE =
  "d62828 1d70d6 f5c400 2a9d3f 8e44c9 f77f00 25c9d9 f28ac4 7a4a21 a6e03c 14286e 8a8a8a 0b6b63 7d0f45".split(" ");

/** @param {Theme} theme */
const defaultsOf = ({ paper, ink }) => [paper, ink, ...PALETTE.map((hex) => `#${hex}`)];

/**
 * Red, green and blue.
 * @param {string} colour
 */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {string} colour */
export function luminance(colour) {
  const [red = 0, green = 0, blue = 0] = channels(colour).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Whether they are hard to tell apart in a fine picture, by WCAG's contrast. Dark ones need more of it than light ones.
 * @param {string} one @param {string} other
 */
function areClose(one, other) {
  const [darker = 0, lighter = 0] = [one, other].map(luminance).sort((low, high) => low - high);
  return (lighter + 0.05) / (darker + 0.05) < (lighter < 0.5 ? 1.5 : 1.35);
}

/**
 * A link may give only some colours, which were chosen under the other theme. Paper and ink then change places.
 * @param {Rule} rule @param {Theme} theme
 * @returns {Colours}
 */
export function coloursOf({ symbols, colours }, theme) {
  const chosen = symbols.flatMap(({ name }) => colours[name] ?? []);
  /** @type {(defaults: string[]) => boolean} */
  const hides = (defaults) => {
    const themed = symbols.slice(0, 2).flatMap(({ name }, place) => (colours[name] ? [] : (defaults[place] ?? [])));
    return themed.some((one) => chosen.some((other) => areClose(one, other)));
  };
  const [usual, swapped] = [defaultsOf(theme), defaultsOf({ ...theme, paper: theme.ink, ink: theme.paper })];
  const defaults = hides(usual) && !hides(swapped) ? swapped : usual;
  return new Map(symbols.map(({ name }, place) => [name, colours[name] ?? defaults[place] ?? ""]));
}

/**
 * The rule with its symbols in the colours `shown`. Any other has the colour that it last had, or else a free one.
 * @param {Rule} rule @param {Colours} shown @param {Theme} theme
 * @returns {Rule}
 */
export function coloured(rule, shown, theme) {
  const [names, defaults] = [rule.symbols.map(({ name }) => name), defaultsOf(theme)];
  const isAsUsual = names.every((name, place) => (shown.get(name) ?? defaults[place]) === defaults[place]);
  if (isAsUsual && Object.keys(rule.colours).length === 0) return rule;

  const colours = { ...rule.colours, ...Object.fromEntries(shown) };
  const taken = new Set(names.map((name) => shown.get(name)));
  const others = names.filter((name) => !shown.has(name));
  for (const name of [...others.filter((name) => colours[name]), ...others.filter((name) => !colours[name])]) {
    colours[name] = [colours[name], ...defaults].find((colour) => colour && !taken.has(colour)) ?? theme.accent;
    taken.add(colours[name]);
  }
  return { ...rule, colours };
}

/**
 * As the service and a link take them.
 * @param {Iterable<[string, string]>} colours
 */
export const writeColours = (colours) => [...colours].map(([name, colour]) => `${name}:${colour.slice(1)}`).join();
