// Dialogs, notices and the controls that every view uses.

import { Refusal } from "../api.js";
import { h } from "../dom.js";

const TOAST_MS = 6000;

export function toast(message, kind = "news") {
  document.querySelector(".toast")?.remove();
  const element = h(`.toast.${kind}`, { role: kind === "news" ? "status" : "alert" }, message);
  document.body.append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** A form that stays open, with what was typed, until `act` has taken its fields or it is cancelled. */
export function prompt({ title, verb, dangerous = false, act }, ...content) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h(dangerous ? "button.danger" : "button.primary", verb);
  const cancel = h(
    "button",
    { type: "button", autofocus: dangerous, onclick: () => dialog.close() },
    "Cancel",
  );
  const onsubmit = submitting(async (fields) => {
    try {
      await act(fields);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
    }
  });
  const form = h("form.stack", { onsubmit }, h("h2", title), content, problem, h(".row.end", cancel, submit));
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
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
