// Which of a chat's speakers are the user.

import { h } from "../dom.js";
import { counted } from "../format.js";
import { prompt } from "./controls.js";

export function ownNames(app, { me, speakers }) {
  if (!me.length && !speakers.length) return null;
  const told = me.length
    ? `Lines by ${new Intl.ListFormat("en").format(me)} are yours, and make your profile and mood.`
    : "No speaker in your chats is marked as you, so their lines add nothing to your profile or mood.";
  const change = h("button.small", { onclick: () => choose(app, me, speakers) }, "Change");
  return [h("h2", "Who you are"), h(".card.row.apart", h("p", told), app.may("edit") && change)];
}

function choose(app, me, speakers) {
  const silent = me.filter((name) => !speakers.some((one) => one.name.toLowerCase() === name.toLowerCase()));
  const offered = [...speakers, ...silent.map((name) => ({ name, lines: 0, me: true }))];
  const box = ({ name, lines, me }, place) =>
    h(
      "label.kind",
      h("input", { type: "checkbox", name: place, value: name, checked: me }),
      name,
      " ",
      h("span.quiet", counted(lines, "line")),
    );
  async function act(ticked) {
    await app.api.post("/imports/me", { me: Object.values(ticked) });
    app.refresh();
  }
  prompt({ title: "Which speakers are you?", verb: "Save", act }, h(".names", offered.map(box)));
}
