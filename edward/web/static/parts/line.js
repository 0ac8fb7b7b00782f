// One line, with what can be done to it.

import { h } from "../dom.js";
import { dotted, opening, speaker, speakerCalled, stamp, when } from "../format.js";
import { confirm, field, prompt, toast } from "./controls.js";
import { iconButton } from "./icons.js";
import { said } from "./said.js";

const DRAFT = "line/";
const REPLIES_SHOWN = 10;

/** `time` writes the line's time. `words` are marked in its text, and `whole` shows all of a long one. */
export function lineView(app, line, { time = when, words = [], whole = false } = {}) {
  const unsaved = h("span.tag.accent", { hidden: !app.drafts.get(DRAFT + line.id) }, "Unsaved edit");
  const onclose = () => (unsaved.hidden = !app.drafts.get(DRAFT + line.id));
  const editable = app.may("edit") && line.kind !== "path";
  return h(
    ".line",
    { "data-line": line.id },
    h(
      ".byline",
      h("strong", speaker(line.speaker)),
      h("span.quiet", dotted(time(line.at), line.project, line.kind !== "said" && line.kind)),
      unsaved,
      h(
        ".actions",
        editable && iconButton("edit", "Edit line", () => edit(app, line, onclose)),
        app.may("delete") && iconButton("forget", "Forget line", () => forget(app, line)),
      ),
    ),
    said(app, line.text, { words, part: whole ? line.text : line.excerpt }),
  );
}

/** An unsaved edit holds a line's text, so it goes when the line does. */
export async function dropDraftsOfForgotten({ api, drafts }) {
  const ids = drafts.names(DRAFT).map((name) => name.slice(DRAFT.length));
  if (!ids.length) return;
  const { lines, revision } = await api.get("/lines", { ids, limit: ids.length });
  for (const id of ids) if (revision && !lines.some((line) => line.id === id)) drafts.drop(DRAFT + id);
}

function edit(app, line, onclose) {
  const [day, time, offset] = [
    line.at?.slice(0, 10),
    line.at?.slice(11, 16),
    line.at?.match(/T.*([-+Z].*)/)?.[1],
  ];

  // A field that was left alone is not sent: the browser may have changed its line endings.
  async function act(fields, changed) {
    const clock = `${fields.day}T${fields.time}`;
    const at = !fields.day
      ? "unknown"
      : !fields.time
        ? fields.day
        : offset
          ? clock + offset
          : stamp(new Date(clock));
    const edited = {
      text: changed.text,
      speaker: changed.speaker && speakerCalled(changed.speaker),
      at: "day" in changed || "time" in changed ? at : undefined,
    };
    if (Object.keys(changed).length) await app.api.post("/lines/edit", { id: line.id, ...edited });
    app.refresh();
  }
  prompt(
    { title: "Edit line", verb: "Save", act, onclose, draft: [app.drafts, DRAFT + line.id] },
    field("Text", h("textarea", { name: "text", rows: 8, required: true, dir: "auto" }, line.text)),
    h(
      ".pair.tight",
      field("Speaker", h("input", { name: "speaker", required: true, value: speaker(line.speaker) })),
      field("Date", h("input", { name: "day", type: "date", value: day, max: "9998-12-31" })),
      field("Time", h("input", { name: "time", type: "time", value: time })),
    ),
    h("p.quiet", "The old text is unlearned and not kept."),
  );
}

function forget(app, line) {
  async function act() {
    const { replies } = await app.api.post("/forget", { ids: [line.id] });
    app.drafts.drop(DRAFT + line.id);
    toast("Forgotten.");
    app.refresh();
    if (replies.length) await offerReplies(app, replies);
  }
  confirm(
    "Forget this line?",
    "Forget",
    act,
    h("blockquote", { dir: "auto" }, opening(line.text)),
    h("p.quiet", "It is deleted with all that it taught. This cannot be undone."),
  );
}

/** An assistant's reply may repeat what was just forgotten. */
async function offerReplies(app, ids) {
  const { lines } = await app.api.get("/lines", { ids: ids.slice(0, REPLIES_SHOWN), oldest_first: true });
  async function act() {
    await app.api.post("/forget", { ids: lines.map(({ id }) => id) });
    dropDraftsOfForgotten(app);
    app.refresh();
  }
  confirm(
    "Forget the reply too?",
    "Forget the reply",
    act,
    lines.map(({ text }) => h("blockquote", { dir: "auto" }, opening(text))),
    h("p.quiet", "An assistant replied to that line, and may have repeated it."),
  );
}
