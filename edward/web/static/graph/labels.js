// The names over the graph, as many as fit, and which Concept a pointer is on.

import d3 from "../d3.js";
import { h } from "../dom.js";
import { opening } from "../format.js";

const MOST_LABELS = 130;
const REACH = 8;
const LONGEST = 28;

export class Labels {
  element = h(".labels");
  buttons = new Map();
  spots = [];
  ruler = new OffscreenCanvas(1, 1).getContext("2d");

  /** The buttons are for the keyboard. A pointer goes through them, so that a drag can start anywhere. */
  constructor(onpick) {
    this.onpick = onpick;
  }

  /** Earlier nodes win the room. Only those that `named` passes get a name, but any can be pointed at. */
  place(nodes, stage, named, chosen) {
    const family = getComputedStyle(this.element).fontFamily;
    const seen = ({ x, y }) => x > 0 && y > 0 && x < stage.width && y < stage.height;
    this.spots = nodes.map((node) => ({ node, ...stage.locate(node) })).filter(seen);
    const taken = [];
    for (const spot of this.spots.filter(({ node }) => named(node))) {
      spot.text = opening(spot.node.label, LONGEST);
      spot.size =
        spot.node.name === chosen ? 17 : Math.round(Math.max(11, Math.min(8.5 + spot.radius * 0.55, 15)));
      this.ruler.font = `${weight(spot.node)} ${spot.size}px ${family}`;
      const half = this.ruler.measureText(spot.text).width / 2 + 4;
      const boxAt = (top) => ({
        left: spot.x - half,
        right: spot.x + half,
        top,
        bottom: top + spot.size + 4,
      });
      const free = (box) =>
        box.left > 0 && box.right < stage.width && !taken.some((other) => overlap(box, other.box));
      spot.box = [boxAt(spot.y + spot.radius), boxAt(spot.y - spot.radius - spot.size - 4)].find(free);
      if (spot.box && taken.push(spot) === MOST_LABELS) break;
    }
    this.write(taken, chosen);
  }

  nodeAt([x, y]) {
    const gap = (spot) => Math.hypot(spot.x - x, spot.y - y) - spot.radius;
    const nearest = d3.least(this.spots, gap);
    const label = this.spots.find(({ box }) => box && overlap(box, { left: x, right: x, top: y, bottom: y }));
    return (label ?? (nearest && gap(nearest) < REACH ? nearest : null))?.node;
  }

  write(spots, chosen) {
    const before = this.buttons;
    this.buttons = new Map();
    for (const { node, text, box, size } of spots) {
      const button =
        before.get(node.name) ??
        this.element.appendChild(h("button", { onclick: () => this.onpick(node.name) }, text));
      button.style.translate = `${box.left}px ${box.top}px`;
      button.style.fontSize = `${size}px`;
      button.style.fontWeight = weight(node);
      button.ariaPressed = node.name === chosen;
      this.buttons.set(node.name, button);
    }
    for (const [name, button] of before) if (!this.buttons.has(name)) button.remove();
  }
}

const weight = (node) => (node.kind ? 700 : 450);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
