// The box that adds a line or a path, and the lines that wait to be stored.

import { h, slot } from "../dom.js";
import { opening, stamp } from "../format.js";
import { action, choice, withCode } from "./controls.js";

const HINTS = { line: "What happened? Edward keeps it word for word.", path: "Home -> Park -> Lake" };

export function composer(app, signal) {
  const text = h("textarea", {
    name: "text",
    "aria-label": "What to remember",
    rows: 2,
    required: true,
    dir: "auto",
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    },
  });
  const kind = () => form.elements.Kind.value;
  const hint = () => (text.placeholder = HINTS[kind()]);

  function onsubmit(event) {
    event.preventDefault();
    if (text.value.trim()) app.outbox.add({ kind: kind(), text: text.value, at: stamp() });
    text.value = "";
    app.drafts.drop("composer");
  }

  function takeBack(item) {
    text.value = [item.text, text.value].filter(Boolean).join("\n");
    form.elements.Kind.value = item.kind;
    draft.keep();
    hint();
    text.focus();
  }

  const kinds = choice("Kind", { line: "Line", path: "Path" }, "line", hint);
  const foot = h(".row.apart", kinds, h("button.primary", "Remember"));
  const form = h("form.composer.card", { onsubmit }, text, foot, waitingLines(app, takeBack, signal));
  const draft = app.drafts.bind("composer", form, signal);
  hint();
  return form;
}

/** `takeBack` is given a line that the daemon refused, to put it where it can be changed. */
export function waitingLines({ outbox }, takeBack, signal) {
  const row = (item, trouble) =>
    h(
      ".waiting",
      h("p.said", { dir: "auto" }, opening(item.text)),
      item.refused
        ? h(
            "p.problem.fine",
            { role: "alert" },
            withCode(`Not saved. ${item.refused} `),
            action("button.link", () => (takeBack(item), outbox.remove(item)), "Change it"),
          )
        : h("p.quiet.fine", trouble ? "Kept in this browser. It is saved when Edward is back." : "Saving…"),
    );
  const element = slot(".stack.outbox", ([items, trouble]) => items.map((item) => row(item, trouble)));
  const show = () => element.show([outbox.waiting, outbox.trouble]);
  element.ariaLive = "polite";
  outbox.addEventListener("change", show, { signal });
  addEventListener("storage", show, { signal });
  show();
  return element;
}
