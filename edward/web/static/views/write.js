// A long entry, for today or an earlier day.

import { h } from "../dom.js";
import { counted, stamp, today } from "../format.js";
import { waitingLines } from "../parts/composer.js";
import { blank, field } from "../parts/controls.js";

const DRAFT = "entry";

export function view(app, { day }, signal) {
  if (!app.may("write")) return { element: blank("This sign-in may not write"), refresh() {} };
  const text = h("textarea.entry", {
    name: "text",
    "aria-label": "Entry",
    placeholder: "How was the day?",
    required: true,
    dir: "auto",
    onkeydown: ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && form.requestSubmit(),
  });
  const date = h("input", {
    type: "date",
    name: "day",
    required: true,
    min: "1000-01-01",
    max: "9998-12-31",
  });
  const time = h("input", { type: "time", name: "time" });
  const size = h("p.quiet.fine");

  function describe() {
    const words = text.value.match(/\S+/g)?.length;
    size.textContent = words
      ? `${counted(words, "word")}. The draft is kept in this browser until you save it.`
      : "";
    // With no text there is no draft, so tomorrow's entry starts on tomorrow's date.
    if (!text.value) app.drafts.drop(DRAFT);
  }

  function onsubmit(event) {
    event.preventDefault();
    // An earlier day with no time is stored as the day alone.
    const untimed = date.value === today() ? stamp() : date.value;
    const at = time.value ? stamp(new Date(`${date.value}T${time.value}`)) : untimed;
    if (text.value.trim()) app.outbox.add({ text: text.value, at });
    text.value = time.value = "";
    describe();
  }

  function takeBack(item) {
    text.value = [item.text, text.value].filter(Boolean).join("\n\n");
    date.value = item.at.slice(0, 10);
    draft.keep();
    describe();
  }

  const form = h(
    "form.stack",
    { onsubmit },
    h(
      ".heading",
      h("h1", "Write"),
      h(".row.filters", field("Date", date), field("Time, if it matters", time)),
    ),
    text,
    h(".row.apart", size, h("button.primary", "Save entry")),
    waitingLines(app, takeBack, signal),
  );
  const draft = app.drafts.bind(DRAFT, form, signal);
  const startOn = () => (date.value ||= day ?? today());
  startOn();
  addEventListener("storage", startOn, { signal });
  form.addEventListener(
    "input",
    ({ target }) => (describe(), target === date && app.keep({ day: date.value || null })),
  );
  describe();
  setTimeout(() => text.focus());
  return { element: h(".page.narrow", form), refresh() {} };
}
