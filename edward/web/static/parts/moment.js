// One Moment: a summary that opens to show its lines.

import { h, list } from "../dom.js";
import { capital, clock, counted, dotted, speaker } from "../format.js";
import { action, confirm, toast } from "./controls.js";
import { icon } from "./icons.js";
import { lineView } from "./line.js";
import { tint } from "./valence.js";

const PAGE = 50;
const MOST_A_REQUEST = 1000;
const SHORT_CHARS = 160;
const WORDS_IN_TITLE = 4;
const SPEAKERS_SHOWN = 3;

export function momentSummary(moment, time) {
  // A short line by itself says more than a list of its words.
  const titled = moment.concepts.length > 0 && (moment.size > 1 || moment.opening.length > SHORT_CHARS);
  const speakers = moment.speakers.slice(0, SPEAKERS_SHOWN).map(speaker).join(", ");
  return [
    h("span.dot", { "--tint": tint(moment.vad.valence), title: `Valence ${moment.vad.valence.toFixed(2)}` }),
    h(
      "span.about",
      titled && h("span.title", capital(moment.concepts.slice(0, WORDS_IN_TITLE).join(", "))),
      h(titled ? "span.opening" : "span.opening.alone", { dir: "auto" }, moment.opening),
      h(
        "span.facts",
        dotted(time(moment.start), speakers, counted(moment.size, "line")),
        moment.pinned ? h("span.tag.accent", "Pinned") : moment.memory && h("span.tag", "Memory"),
        moment.state !== "active" && h("span.tag", capital(moment.state)),
      ),
    ),
  ];
}

/** `opened` holds the ids of the Moments that are open, which outlive this element. */
export function momentView(app, moment, opened) {
  let wanted = PAGE;
  const lines = list(".lines", (line) => lineView(app, line, { time: clock }));
  const more = action("button.link", () => ((wanted += PAGE * 4), element.refresh()), "Show more lines");
  const tools = h(
    ".row.foot",
    more,
    app.may("edit") &&
      action("button.small", () => pin(app, moment), icon("pin"), moment.pinned ? "Unpin" : "Pin"),
    app.may("delete") && action("button.small", () => forget(app, moment), icon("forget"), "Forget Moment"),
  );
  const element = h(
    "details.moment.card",
    { open: opened.has(moment.id), ontoggle },
    h("summary.gist", momentSummary(moment, clock)),
    lines,
    tools,
  );

  function ontoggle() {
    opened[element.open ? "add" : "delete"](moment.id);
    element.refresh();
  }

  element.refresh = async () => {
    more.hidden = wanted >= moment.size;
    if (!element.open) return;
    const fields = { moment: moment.id, oldest_first: true };
    await lines.show(await paged(app.api, "lines", fields, Math.min(wanted, moment.size)));
  };
  return element;
}

/** The first `wanted` of the lines or Moments, however many requests that takes. */
export async function paged(api, kind, fields, wanted) {
  const items = [];
  do {
    const limit = Math.min(wanted - items.length, MOST_A_REQUEST);
    const reply = await api.get(`/${kind}`, { ...fields, limit, offset: items.length });
    items.push(...reply[kind]);
    items.total = reply.total;
    if (reply[kind].length < limit) break;
  } while (items.length < wanted);
  return items;
}

async function pin(app, moment) {
  await app.api.post("/moments/pin", { moment: moment.id, pinned: !moment.pinned });
  await app.refresh();
}

async function forget(app, moment) {
  const { matched, up_to } = await app.api.post("/forget", { moment: moment.id });
  async function act() {
    const { forgotten } = await app.api.post("/forget", { moment: moment.id, up_to, confirm: true });
    toast(`Forgot ${counted(forgotten, "line")}.`);
    app.refresh();
  }
  confirm(
    `Forget this Moment and its ${counted(matched, "line")}?`,
    "Forget",
    act,
    h("blockquote", { dir: "auto" }, moment.opening),
    h("p.quiet", "The lines are deleted with all that they taught. This cannot be undone."),
  );
}
