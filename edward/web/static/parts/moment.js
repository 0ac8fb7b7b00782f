// One Moment: a summary that opens to show its lines.

import { h, list } from "../dom.js";
import { capital, clock, counted, dotted, speaker, when } from "../format.js";
import { action, confirm, toast } from "./controls.js";
import { icon } from "./icons.js";
import { dropDraftsOfForgotten, lineView } from "./line.js";
import { tint } from "./valence.js";

const PAGE = 50;
const LINES_BEFORE_SOUGHT = 20;
const MOST_A_REQUEST = 1000;
const SHORT_CHARS = 160;
const WORDS_SHOWN = 4;
const SPEAKERS_SHOWN = 3;

export function momentSummary(moment, time) {
  // A short line by itself needs no title.
  const titled = !moment.day && (moment.size > 1 || moment.opening.length > SHORT_CHARS);
  const speakers = moment.speakers.slice(0, SPEAKERS_SHOWN).map(speaker).join(", ");
  return [
    h("span.dot", { "--tint": tint(moment.vad.valence), title: `Valence ${moment.vad.valence.toFixed(2)}` }),
    h(
      "span.about",
      titled && h("span.title", { dir: "auto" }, moment.title),
      h(
        titled ? "span.opening" : "span.opening.alone",
        { dir: "auto" },
        titled ? capital(moment.concepts.slice(0, WORDS_SHOWN).join(", ")) : moment.opening,
      ),
      h(
        "span.facts",
        dotted(
          time(moment.start),
          speakers,
          counted(moment.size, "line"),
          moment.day && "runs past midnight",
        ),
        moment.pinned ? h("span.tag.accent", "Pinned") : moment.memory && h("span.tag", "Memory"),
        moment.state !== "active" && h("span.tag", capital(moment.state)),
      ),
    ),
  ];
}

/**
 * `opened` knows which Moments are open, and outlives this element. A Moment with a `day` is only that day's part.
 * `line` is the id of one to mark, and a `fixed` Moment cannot be closed.
 */
export function momentView(app, moment, opened, { line: sought, fixed = false } = {}) {
  const fields = { moment: moment.id, since: moment.day, until: moment.day, oldest_first: true };
  const time = (at) => (at?.slice(0, 10) === moment.start?.slice(0, 10) ? clock(at) : when(at));
  let [from, to] = [0, PAGE];
  let seeking = Boolean(sought);

  const lines = list(".lines", (line) => {
    const element = lineView(app, line, { time, whole: fixed });
    element.classList.toggle("sought", line.id === sought);
    return element;
  });
  const earlier = action(
    "button.link.earlier",
    () => ((from = Math.max(0, from - PAGE * 4)), element.refresh()),
    "Show earlier lines",
  );
  const more = action("button.link", () => ((to += PAGE * 4), element.refresh()), "Show more lines");
  const tools = h(
    ".row.foot",
    more,
    app.may("edit") &&
      action("button.small", () => pin(app, moment), icon("pin"), moment.pinned ? "Unpin" : "Pin"),
    app.may("delete") && action("button.small", () => forget(app, moment), icon("forget"), "Forget Moment"),
  );
  const element = h(
    fixed ? "article.moment.card" : "details.moment.card",
    { open: opened.has(moment.id), ontoggle },
    h(fixed ? "header.gist" : "summary.gist", momentSummary(moment, clock)),
    earlier,
    lines,
    tools,
  );

  function ontoggle() {
    if (!element.open) return opened.delete(moment.id);
    opened.add(moment.id);
    return element.refresh();
  }

  async function seek() {
    const all = await paged(app.api, "lines", fields, moment.size);
    const place = all.findIndex(({ id }) => id === sought);
    if (place >= PAGE) [from, to] = [place - LINES_BEFORE_SOUGHT, place + PAGE];
    seeking = false;
  }

  element.refresh = async () => {
    if (seeking && moment.size > PAGE) await seek();
    earlier.hidden = !from;
    more.hidden = to >= moment.size;
    if (!element.hasAttribute("open")) return;
    const found = await paged(app.api, "lines", fields, Math.min(to, moment.size) - from, from).catch(
      noneIfGone,
    );
    if (opened.has(moment.id)) opened.add(moment.id, found);
    await lines.show(found);
  };
  return element;
}

/** A Moment can go between being listed and being read. The change that took it draws the view anew. */
export function noneIfGone(error) {
  if (error.status !== 404) throw error;
  return [];
}

/** `wanted` of the lines or Moments, however many requests that takes. */
export async function paged(api, kind, fields, wanted, from = 0, path = `/${kind}`) {
  const items = [];
  do {
    const limit = Math.min(wanted - items.length, MOST_A_REQUEST);
    const reply = await api.get(path, { ...fields, limit, offset: from + items.length });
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
    dropDraftsOfForgotten(app);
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
