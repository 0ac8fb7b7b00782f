// The box that adds a line or a path.

import { h } from "../dom.js";
import { choice, submitting, toast } from "./controls.js";

const HINTS = { line: "What happened? Edward keeps it word for word.", path: "Home -> Park -> Lake" };

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

export function composer(app) {
  let kind = "line";
  // The id lasts as long as the text, so sending again after a failure stores it once.
  let id = newId();
  const text = h("textarea", {
    "aria-label": "What to remember",
    placeholder: HINTS[kind],
    rows: 2,
    required: true,
    dir: "auto",
    oninput: () => (id = newId()),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      text.form.requestSubmit();
    },
  });

  async function remember() {
    const sent = text.value;
    if (kind === "path") await app.api.post("/learn", { steps: sent });
    else await app.api.post("/capture", { events: [{ id, text: sent }] });
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
    id = newId();
    toast(kind === "path" ? "Path learned." : "Remembered.");
    app.refresh();
  }

  const kinds = choice("Kind", { line: "Line", path: "Path" }, kind, (chosen) => {
    kind = chosen;
    text.placeholder = HINTS[kind];
  });
  const foot = h(".row.apart", kinds, h("button.primary", "Remember"));
  return h("form.composer.card", { onsubmit: submitting(remember) }, text, foot);
}
