// Which colour each symbol has. Until one is chosen they follow the theme, and from then on the rule holds them all.

/** @import {Fractal} from "./fractal.js" */

/**
 * @typedef {Map<string, string>} Colours Each symbol's colour as `#rrggbb`, in the rule's order.
 * @typedef {{paper: string, ink: string, accent: string}} Theme
 * @typedef {object} Palette What is known of the colours of the user's own rule, for symbols present and past.
 * @property {Record<string, string>} chosen
 * @property {Record<string, number>} places Which default colour each symbol had, so that it keeps that one.
 */

/** @type {Palette} */
export const NO_PALETTE = { chosen: {}, places: {} };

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
 * For each symbol, the place of its default colour: the one that it had, or else the first that is free.
 * A solid's symbols go by its alphabet, since the first of that is empty space.
 * @param {Fractal} fractal @param {Palette} palette
 */
export function placesOf(fractal, { places }) {
  const names = fractal.isSolid ? fractal.alphabet : fractal.names;
  /** @type {Map<number, string>} */
  const owners = new Map();
  for (const name of names) if (!owners.has(places[name] ?? -1) && name in places) owners.set(places[name] ?? 0, name);
  const free = [...Array(2 * names.length).keys()].filter((place) => !owners.has(place));
  /** @param {string} name */
  const placeOf = (name) => (owners.get(places[name] ?? -1) === name ? places[name] : free.shift()) ?? 0;
  return Object.fromEntries(names.map((name) => [name, placeOf(name)]));
}

/**
 * A link may give only some colours, which were chosen under the other theme. Paper and ink then change places.
 * @param {Fractal} fractal @param {Palette} palette @param {Theme} theme
 * @returns {Colours}
 */
export function coloursOf(fractal, palette, theme) {
  const [{ names }, places, { chosen }] = [fractal, placesOf(fractal, palette), palette];
  const given = names.flatMap((name) => chosen[name] ?? []);
  const themed = names.filter((name) => !chosen[name]).map((name) => places[name] ?? 0);
  /** @type {(defaults: string[]) => boolean} */
  const hides = (defaults) =>
    themed.some((place) => place < 2 && given.some((other) => areClose(defaults[place] ?? "", other)));
  const [usual, swapped] = [defaultsOf(theme), defaultsOf({ ...theme, paper: theme.ink, ink: theme.paper })];
  const defaults = hides(usual) && !hides(swapped) ? swapped : usual;
  return new Map(names.map((name) => [name, chosen[name] ?? defaults[places[name] ?? 0] ?? theme.accent]));
}

/**
 * As the service and a link take them.
 * @param {Iterable<[string, string]>} colours
 */
export const writeColours = (colours) => [...colours].map(([name, colour]) => `${name}:${colour.slice(1)}`).join();
