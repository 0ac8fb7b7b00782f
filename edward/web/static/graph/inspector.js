// One Concept: its strongest links, what follows it, and the lines behind them.

import { h, slot } from "../dom.js";
import { capital, counted, day, dotted, number } from "../format.js";
import { field, prompt } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { lineView } from "../parts/line.js";

const LINKS = 8;
const SUCCESSORS = 5;
const LINES = 6;

/** `onpick` is given another Concept to look at, with its former name if it was renamed; or nothing, to close. */
export function inspector(app, onpick) {
  let concept, partner, latest;
  const element = slot("aside.inspector.float.stack", (about) => about && details(about));

  async function refresh() {
    if (!concept) return element.show((latest = null));
    const { name } = concept;
    const asked = (latest = Promise.all([
      app.api.get("/associations", { concept: name, k: LINKS }),
      app.api.get("/next", { words: name, k: SUCCESSORS }),
      app.api.get("/graph/lines", { concept: partner ? [name, partner] : name, limit: LINES }),
    ]));
    const [{ associations }, { next }, { lines, total }] = await asked;
    const links = associations.map((link) => ({ ...link, strength: link.strength.toFixed(2) }));
    if (asked === latest) element.show({ concept, partner, links, next, lines, total });
  }

  function details({ concept, partner, links, next, lines, total }) {
    const { name, count, state, valence, region } = concept;
    const said = partner
      ? `${counted(total, "line")} with “${partner}”`
      : total > LINES
        ? `Latest of ${counted(total, "line")}`
        : "Lines";
    return [
      h(
        "div",
        h(
          ".row",
          h("h2", name),
          app.may("edit") && iconButton("edit", "Rename Concept", rename),
          iconButton("close", "Close", () => onpick()),
        ),
        h(
          "p.quiet",
          dotted(`Heard ${counted(count, "time")}`, capital(state), `valence ${valence.toFixed(2)}`),
        ),
        region && h("p.quiet", `Region: ${region}`),
      ),
      links.length > 0 &&
        h(
          "section",
          h("h3.eyebrow", "Strongest links"),
          links.map((link) => linkRow(link, links[0].strength)),
        ),
      next.length > 0 && h("section", h("h3.eyebrow", "Followed by"), h(".row.chips", next.map(successor))),
      h(
        "section",
        h("h3.eyebrow", said),
        lines.map((line) => lineView(app, line, { time: day, words: [name, partner ?? name] })),
      ),
    ];
  }

  function linkRow({ concept: other, strength, count, core }, strongest) {
    const onclick = () => ((partner = partner === other ? null : other), refresh());
    return h(
      ".link-row",
      h("button.link", { onclick: () => onpick(other) }, other),
      h(core ? "span.meter.core" : "span.meter", {
        "--value": strength / strongest,
        title: dotted(`Strength ${strength}`, core && "core"),
      }),
      h(
        "button.chip",
        {
          onclick,
          "aria-pressed": partner === other,
          "aria-label": `Lines with ${other}`,
          title: "Show the lines behind this link",
        },
        `${number(count)}×`,
      ),
    );
  }

  const successor = ({ concept: other, probability }) =>
    h(
      "button.chip",
      { onclick: () => onpick(other) },
      other,
      h("span.quiet", `${Math.round(probability * 100)}%`),
    );

  function rename() {
    const { name } = concept;
    async function act({ rename }) {
      const { concepts } = await app.api.post("/concepts/edit", { concept: name, rename });
      onpick(concepts[0]?.name, name);
    }
    prompt(
      { title: "Rename Concept", verb: "Rename", act },
      field("Name", h("input", { name: "rename", value: name, required: true })),
      h("p.quiet", "The lines keep their words."),
    );
  }

  element.inspect = (node, region) => {
    if (node?.name !== concept?.name) partner = null;
    concept = node && {
      name: node.name,
      count: node.count,
      state: node.state,
      valence: node.vad.valence,
      region,
    };
    return refresh();
  };
  return element;
}
