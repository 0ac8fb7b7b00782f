// A user's text, with words marked in it.

import { fill, h } from "../dom.js";
import { opening } from "../format.js";

const SHOWN_CHARS = 900;

/** Shows `part`, or the start of a long text, with a way to see all. `words` are marked in any inflection. */
export function said(app, text, { words = [], part = opening(text, SHOWN_CHARS) } = {}) {
  const onclick = () => fill(element, marked(text, words));
  const more = part !== text && [" ", h("button.link", { onclick }, "Show all")];
  const element = h("p.said", { dir: "auto" }, marked(part, words), more);
  return element;
}

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const inflected = (word) => escaped(word) + (word.length > 3 ? "\\p{L}{0,3}" : "s?");

function marked(text, words) {
  if (!words.length) return text;
  const any = words.map(inflected).join("|");
  const pieces = text.split(new RegExp(`((?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}]))`, "giu"));
  return pieces.map((piece, place) => (place % 2 ? h("mark", piece) : piece));
}
