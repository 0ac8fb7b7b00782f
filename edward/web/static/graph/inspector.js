// One Concept: its strongest links, what follows it, and the lines behind them.

import { h, slot } from "../dom.js";
import { capital, counted, day, dotted, number } from "../format.js";
import { action, field, prompt } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";
import { lineView } from "../parts/line.js";
import { paged } from "../parts/moment.js";

const LINKS = 8;
const SUCCESSORS = 5;
const LINES = 6;
const MORE_LINES = 30;

/** `onpick` is given another Concept to look at, with its former name if it was renamed; or nothing, to close. */
export function inspector(app, onpick, partner, signal) {
  const { api } = app;
  let concept, latest;
  let wanted = LINES;
  const element = slot("aside.inspector.float.stack", (about) => about && details(about));

  async function read({ name }) {
    const [{ associations }, { next }, { lines, total }] = await Promise.all([
      api.get("/associations", { concept: name, k: LINKS }),
      api.get("/next", { words: name, k: SUCCESSORS }),
      linesBehind(partner ? [name, partner] : [name]),
    ]);
    // A synapse's own count leaves out lines in which the two words are far apart.
    const withCount = async ({ concept: other, strength, core }) => {
      const { total } = await api.get("/graph/lines", { concept: [name, other], limit: 1 });
      return { concept: other, strength: strength.toFixed(2), core, count: total };
    };
    return { concept, partner, links: await Promise.all(associations.map(withCount)), next, lines, total };
  }

  async function linesBehind(names) {
    const lines = await paged(api, "lines", { concept: names }, wanted, 0, "/graph/lines");
    return { lines, total: lines.total };
  }

  async function refresh() {
    if (!concept) return element.show((latest = null));
    const asked = (latest = read(concept));
    const about = await asked;
    if (asked === latest) element.show(about);
  }

  function details({ concept, partner, links, next, lines, total }) {
    const { name, label, count, state, valence, region } = concept;
    const behind = h(
      "section.behind",
      h("h3.eyebrow", partner ? `${counted(total, "line")} with “${partner}”` : counted(total, "line")),
      lines.map((line) => lineView(app, line, { time: day, words: [name, partner ?? name] })),
      total > lines.length &&
        action("button.link", () => ((wanted += MORE_LINES), refresh()), "Show more lines"),
    );
    const strongest = Math.max(...links.map((link) => link.strength));
    const linked = links.some((link) => link.concept === partner);
    return [
      h(
        "div",
        h(
          ".row",
          h("h2", label),
          app.may("edit") && iconButton("edit", "Rename Concept", rename),
          iconButton("close", "Close", () => onpick()),
        ),
        h(
          "p.quiet",
          dotted(`Heard ${counted(count, "time")}`, capital(state), `valence ${valence.toFixed(2)}`),
        ),
        region && h("p.quiet", `Region: ${region}`),
        app.link("a", "about", { name }, "Open its page"),
      ),
      links.length > 0 &&
        h(
          "section",
          h("h3.eyebrow", "Strongest links"),
          links.map((link) => [linkRow(link, strongest), link.concept === partner && behind]),
        ),
      next.length > 0 && h("section", h("h3.eyebrow", "Followed by"), h(".row.chips", next.map(successor))),
      !linked && behind,
    ];
  }

  function linkRow({ concept: other, strength, count, core }, strongest) {
    async function onclick() {
      [partner, wanted] = [partner === other ? null : other, LINES];
      app.keep({ partner });
      await refresh();
      if (signal.aborted || !partner) return;
      const row = element.querySelector(".link-row:has([aria-pressed='true'])");
      element.scrollTop += row
        ? row.getBoundingClientRect().top - element.getBoundingClientRect().top - 8
        : 0;
    }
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
    async function edit(change) {
      const { concepts } = await api.post("/concepts/edit", { concept: name, ...change });
      onpick(concepts[0]?.name, name);
    }
    const act = ({ rename }) =>
      edit({ rename }).catch((error) => {
        if (error.status !== 409) throw error;
        const note = h(
          "p.quiet",
          "That name is taken. Merged, the two are one Concept, and the lines keep their words.",
        );
        prompt(
          {
            title: `Merge “${name}” into “${rename}”?`,
            verb: "Merge",
            act: () => edit({ merge_into: rename }),
          },
          note,
        );
      });
    prompt(
      { title: "Rename Concept", verb: "Rename", act, draft: [app.drafts, `rename/${name}`] },
      field("Name", h("input", { name: "rename", value: name, required: true })),
      h("p.quiet", "The lines keep their words."),
    );
  }

  element.inspect = (node, region) => {
    if (concept && node?.name !== concept.name) [partner, wanted] = [null, LINES];
    concept = node && {
      name: node.name,
      label: node.label,
      count: node.count,
      state: node.state,
      valence: node.vad.valence,
      region,
    };
    return refresh();
  };
  return element;
}
