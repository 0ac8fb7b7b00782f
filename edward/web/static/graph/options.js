// What the graph's colours and lines mean, and which of them are shown.

import { h, slot } from "../dom.js";
import { capital } from "../format.js";
import { choice, field } from "../parts/controls.js";
import { STATES, regionHue, stateHue } from "../parts/hues.js";
import { sleepButton } from "../parts/sleep.js";

const COLOURS = { region: "Region", valence: "Valence", state: "State" };
const BODIES = { person: "Person", pet: "Pet", place: "Place", organisation: "Organisation", other: "Other" };
const KINDS = { core: "Core synapses", synapse: "Other synapses", next: "What follows what" };

/** `change` is given the part of `look` that the user changed. */
export function options(app, look, change) {
  const colours = choice("Colour", COLOURS, look.colour, (colour) => change({ colour }));
  const key = slot(".legend", ([colour, regions]) => legend(colour, regions));

  function legend(colour, regions) {
    if (colour === "valence") return h(".ramp", h("span", "Low"), h("span", "Neutral"), h("span", "High"));
    if (colour === "state")
      return STATES.map((state) => h(".key", h("span.dot", { "--tint": stateHue(state) }), capital(state)));
    if (!regions.length) return [h("p.quiet", "Edward finds regions when it sleeps."), sleepButton(app)];
    return regions.map(({ id, name, place }) =>
      h(
        "button.region",
        {
          value: id,
          "--tint": regionHue(place),
          onclick: () => change({ region: look.region === id ? null : id, chosen: null }),
        },
        h("span.dot"),
        h("span.name", name),
      ),
    );
  }

  function kind([name, text]) {
    const onchange = () => change({ kinds: look.kinds.symmetricDifference(new Set([name])) });
    return h(
      "label.kind",
      h("input", { type: "checkbox", checked: look.kinds.has(name), onchange }),
      text,
      h(`span.sample.${name}`),
    );
  }

  const weakest = h("input", {
    type: "range",
    min: 0,
    max: 0.95,
    step: 0.05,
    value: look.weakest,
    oninput: () => change({ weakest: +weakest.value }),
  });
  const element = h(
    ".options.float.stack",
    colours,
    key,
    h(
      ".row.keys",
      Object.entries(BODIES).map(([name, title]) => h("span.key", h(`span.body.${name}`), title)),
    ),
    h(".kinds", Object.entries(KINDS).map(kind)),
    field("Hide weak links", weakest),
  );

  element.show = ({ nodes, regions }) => {
    const present = new Set(nodes.map((node) => node.region));
    const placed = regions.map((region, place) => ({ ...region, place }));
    for (const radio of colours.querySelectorAll("input")) radio.checked = radio.value === look.colour;
    key.show([look.colour, placed.filter(({ id }) => present.has(id))]);
    for (const button of key.querySelectorAll(".region")) button.ariaPressed = button.value === look.region;
  };
  return element;
}
