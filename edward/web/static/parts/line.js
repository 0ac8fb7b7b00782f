// One line, with what can be done to it.

import { h } from "../dom.js";
import { dotted, opening, speaker, when } from "../format.js";
import { confirm, field, prompt, toast } from "./controls.js";
import { iconButton } from "./icons.js";

const SHOWN_CHARS = 900;

/** `time` writes the line's time, and `words` are marked in its text. */
export function lineView(app, line, { time = when, words = [] } = {}) {
  return h(
    ".line",
    h(
      ".byline",
      h("strong", speaker(line.speaker)),
      h("span.quiet", dotted(time(line.at), line.project, line.kind !== "said" && line.kind)),
      h(
        ".actions",
        app.may("edit") && line.kind !== "path" && iconButton("edit", "Edit line", () => edit(app, line)),
        app.may("delete") && iconButton("forget", "Forget line", () => forget(app, line)),
      ),
    ),
    said(line, words),
  );
}

function said(line, words) {
  const part = line.excerpt ?? opening(line.text, SHOWN_CHARS);
  const onclick = () => element.replaceChildren(line.text);
  const more = part !== line.text && [" ", h("button.link", { onclick }, "Show all")];
  const element = h("p.said", { dir: "auto" }, marked(part, words), more);
  return element;
}

const inflected = (word) =>
  word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + (word.length > 3 ? "\\p{L}{0,3}" : "s?");

function marked(text, words) {
  if (!words.length) return text;
  const any = words.map(inflected).join("|");
  const pieces = text.split(new RegExp(`((?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}]))`, "giu"));
  return pieces.map((piece, place) => (place % 2 ? h("mark", piece) : piece));
}

function edit(app, line) {
  const text = h("textarea", { rows: 6, required: true, dir: "auto" }, line.text);
  const name = h("input", { required: true, value: line.speaker });
  const at = h("input", { required: true, value: line.at ?? "unknown" });
  // A field that was left alone is not sent: the browser may have changed its line endings.
  const ifChanged = (control) => {
    const first = control.value;
    return () => (control.value === first ? null : control.value);
  };
  const [newText, newName, newAt] = [text, name, at].map(ifChanged);
  async function act() {
    await app.api.post("/lines/edit", { id: line.id, text: newText(), speaker: newName(), at: newAt() });
    app.refresh();
  }
  prompt(
    { title: "Edit line", verb: "Save", act },
    field("Text", text),
    h(".pair", field("Speaker", name), field("Time", at)),
    h("p.quiet", "The old text is unlearned and not kept."),
  );
}

function forget(app, line) {
  async function act() {
    await app.api.post("/forget", { ids: [line.id] });
    toast("Forgotten.");
    app.refresh();
  }
  confirm(
    "Forget this line?",
    "Forget",
    act,
    h("blockquote", { dir: "auto" }, opening(line.text)),
    h("p.quiet", "It is deleted with all that it taught. This cannot be undone."),
  );
}
