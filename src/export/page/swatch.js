// A letter on one of art.svg's tints.
import { svg } from "./dom.js";

/** art.svg has so many light tints, and after them as many deep ones. */
export const LIGHT_TINTS = 16;

/** The class of text that reads on a tint. @param {number | undefined} tint */
export const glyphClass = (tint = 0) => (tint < LIGHT_TINTS ? "glyph" : "glyph pale");

/** @param {Swatch} swatch @param {number} corner Its radius, of 16 for a circle. */
export function swatchIcon({ letter, tint }, corner) {
  return svg(
    "svg",
    { viewBox: "-16 -16 32 32", "aria-hidden": "true" },
    svg("rect", { class: `tint-${tint}`, x: -16, y: -16, width: 32, height: 32, rx: corner }),
    svg("text", { class: glyphClass(tint), y: 6 }, letter),
  );
}
