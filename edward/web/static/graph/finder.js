// Finds a Concept by the start of its name, or by a near spelling.

import { fill, h } from "../dom.js";
import { number } from "../format.js";
import { icon } from "../parts/icons.js";

const OFFERED = 7;

export function finder(api, onpick) {
  const offers = h(".offers.float", { "aria-live": "polite" });
  const input = h("input", {
    type: "search",
    placeholder: "Find a Concept",
    "aria-label": "Find a Concept",
    maxlength: 200,
    oninput: look,
  });

  async function look() {
    const start = input.value.trim();
    const { concepts } = start ? await api.get("/concepts", { start, k: OFFERED }) : { concepts: [] };
    if (start !== input.value.trim()) return [];
    const offer = ({ name, count }) =>
      h("button", { type: "button", onclick: () => pick(name) }, name, h("span.quiet", number(count)));
    const near = concepts.length > 0 && !concepts[0].name.startsWith(start.toLowerCase());
    fill(
      offers,
      near && h("p.quiet", "Did you mean"),
      concepts.map(offer),
      start && !concepts.length && h("p.quiet", "No Concept is spelt like that."),
    );
    return concepts;
  }

  function pick(name) {
    input.value = "";
    input.blur();
    fill(offers);
    onpick(name);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const [best] = await look();
    if (best) pick(best.name);
  }

  return h("form.finder", { role: "search", onsubmit }, h(".searchbox", icon("search"), input), offers);
}
