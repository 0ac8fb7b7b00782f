// The button that puts a mind to sleep, and says what changed.

import { counted } from "../format.js";
import { action, toast } from "./controls.js";
import { icon } from "./icons.js";

export function sleepButton(app) {
  async function sleep() {
    const slept = await app.api.post("/consolidate");
    const changes = [
      slept.synapses_faded && `${counted(slept.synapses_faded, "synapse")} faded`,
      slept.synapses_pruned && `${counted(slept.synapses_pruned, "synapse")} pruned`,
      slept.moments_promoted && `${counted(slept.moments_promoted, "Moment")} promoted`,
      `${counted(slept.regions, "region")} found`,
    ];
    toast(`Slept: ${changes.filter(Boolean).join(", ")}.`);
    await app.refresh();
  }
  return app.may("edit") && action("button.small", sleep, icon("moon"), "Sleep");
}
