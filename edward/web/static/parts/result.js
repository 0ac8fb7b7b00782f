// One search result: the line, why it ranked, and what was said around it.

import { fill, h } from "../dom.js";
import { capital, clock, days } from "../format.js";
import { lineView } from "./line.js";

const SHARES_SHOWN = 6;

/** `shown` maps a line's id to the name of its open pane, and is kept as the view's state. */
export function resultView(app, node, shown) {
  const extra = h(".extra");
  const panes = { "Why this ranked": () => why(node), Context: () => context(app, node) };
  const toggles = Object.keys(panes).map((name) =>
    h(
      "button.link",
      { "aria-expanded": false, onclick: () => toggle(shown[node.id] === name ? null : name) },
      name,
    ),
  );

  async function open(name) {
    fill(extra, name && (await panes[name]()));
    for (const button of toggles) button.ariaExpanded = button.textContent === name;
  }

  async function toggle(name) {
    await open(name);
    app.keep({ panes: Object.assign(shown, { [node.id]: name }) });
  }
  open(shown[node.id]);

  const dates = node.dates.map(({ phrase, first, last }) =>
    h("span.quiet", `“${phrase}” is ${days(first, last)}`),
  );
  return h(
    ".result",
    { role: "listitem" },
    lineView(app, node, { words: node.words }),
    h(".row.more", toggles, dates),
    extra,
  );
}

function why({ shares = {}, words = [], cosine }) {
  const shown = Object.entries(shares).slice(0, SHARES_SHOWN);
  const largest = Math.max(...shown.map(([, share]) => Math.abs(share)));
  const bar = ([name, share]) =>
    h(
      ".share",
      h("span", capital(name)),
      h("span.meter", {
        "--value": Math.abs(share) / largest,
        "--tint": share > 0 ? "var(--active)" : "var(--even)",
      }),
      h("span.quiet", `${share > 0 ? "+" : "−"}${Math.abs(share).toFixed(1)}`),
    );
  const held = words.length
    ? `It holds ${words.map((word) => `“${word}”`).join(", ")}.`
    : "It holds none of your words.";
  return [h("p.quiet", `${held} Its likeness in meaning is ${cosine.toFixed(2)}.`), shown.map(bar)];
}

async function context(app, node) {
  const { lines } = await app.api.get("/lines/around", { id: node.id });
  const said = (line) => h(line.id === node.id ? "div" : ".other", lineView(app, line, { time: clock }));
  return h(
    ".context.stack",
    lines.map(said),
    h("p", app.link("a", "moment", { line: node.id }, "Open the whole Moment")),
  );
}
