// Dialogs, notices and the controls that every view uses.

import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";

const TOAST_MS = { news: 6000, trouble: 12_000 };

/** A message, with what it has in backticks set as a command. */
export const withCode = (message) =>
  message.split("`").map((part, place) => (place % 2 ? h("code", part) : part));

/** What went wrong, and a button that tries again. */
export const trouble = (message, retry) =>
  h(".failure", h("p", { role: "alert" }, withCode(message)), action("button.small", retry, "Try again"));

export function toast(message, kind = "news") {
  document.querySelector(".toast")?.remove();
  const element = h(`.toast.${kind}`, { role: kind === "news" ? "status" : "alert" }, withCode(message));
  document.body.append(element);
  setTimeout(() => element.remove(), TOAST_MS[kind]);
}

/**
 * A form that stays open, with what was typed, until `act` has taken its fields or it is cancelled.
 * With `draft`, a pair of the drafts and a name, what was typed is kept until then, and `act` is also given
 * the fields that were changed.
 */
export function prompt({ title, verb, dangerous = false, act, draft, onclose }, ...content) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h(dangerous ? "button.danger" : "button.primary", verb);
  const cancel = h(
    "button",
    { type: "button", autofocus: dangerous, onclick: () => dialog.close() },
    "Cancel",
  );
  const onsubmit = submitting(async (fields) => {
    try {
      await act(fields, kept?.changes());
      kept?.clear();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) throw error;
      fill(problem, withCode(error.message));
    }
  });
  const discard = action(
    "button.link",
    () => (kept.clear(), form.elements[0].focus(), restored.remove()),
    "Discard them",
  );
  const restored = draft?.[0].get(draft[1]) && h("p.quiet", "Your unsaved changes are back. ", discard);
  const form = h(
    "form.stack",
    { onsubmit },
    h("h2", title),
    content,
    restored,
    problem,
    h(".row.end", cancel, submit),
  );
  const open = new AbortController();
  const kept = draft?.[0].bind(draft[1], form, open.signal);
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => (open.abort(), dialog.remove(), onclose?.()) },
    form,
  );
  document.body.append(dialog);
  dialog.showModal();
}

export const confirm = (title, verb, act, ...content) =>
  prompt({ title, verb, dangerous: true, act }, content);

export const field = (label, control) => h("label.field", h("span", label), control);

/** A handler that ignores further clicks or submits until `work` is done. */
export function busy(work) {
  return async (event) => {
    event.preventDefault();
    const element = event.currentTarget;
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    try {
      await work(event, element);
    } finally {
      element.ariaBusy = "false";
    }
  };
}

export const submitting = (work) =>
  busy((event, form) => work(Object.fromEntries(new FormData(form, event.submitter)), form));

export const action = (selector, work, ...content) =>
  h(selector, { type: "button", onclick: busy(work) }, content);

/** One of a few, as radio buttons that look like a switch. `options` maps each value to its label. */
export function choice(label, options, chosen, onchoose) {
  const radio = ([value, text]) =>
    h("label", h("input", { type: "radio", name: label, value, checked: value === chosen }), h("span", text));
  const onchange = (event) => onchoose(event.target.value);
  return h(
    ".choice",
    { role: "radiogroup", "aria-label": label, onchange },
    Object.entries(options).map(radio),
  );
}

export const blank = (title, ...content) => h(".blank", h("h2", title), content);
