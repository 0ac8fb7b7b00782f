// One search result: the line, why it ranked, and what was said around it.

import { fill, h } from "../dom.js";
import { capital, clock, days } from "../format.js";
import { lineView } from "./line.js";

const SHARES_SHOWN = 6;

export function resultView(app, node) {
  const extra = h(".extra");
  const panes = { "Why this ranked": () => why(node), Context: () => context(app, node) };
  const toggles = Object.entries(panes).map(([name, pane]) =>
    h("button.link", { "aria-expanded": false, onclick: ({ target }) => toggle(target, pane) }, name),
  );

  async function toggle(button, pane) {
    const content = button.ariaExpanded === "false" && (await pane());
    for (const other of toggles) other.ariaExpanded = other === button && Boolean(content);
    fill(extra, content);
  }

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
  const onclick = () => app.go("timeline", { moment: node.moment });
  return h(".context.stack", lines.map(said), h("p", h("button.link", { onclick }, "Open the whole Moment")));
}
