// Line icons on a 24-unit grid.

import { h, svg } from "../dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  search: `${ring(11, 11, 6.5)}M16 16l4.5 4.5`,
  timeline: `${ring(6, 7, 2)}${ring(6, 17, 2)}M6 9v6M12 7h8M12 17h8M12 12h5`,
  graph: `${ring(12, 6, 2.5)}${ring(5.5, 17, 2.5)}${ring(18.5, 18, 2.5)}M10.7 8.2l-3.9 6.6M13.2 8.2l4.1 7.6M8 17.2l8 .6`,
  profile: `${ring(12, 8, 3.5)}M5 20c.5-4 3.5-5.5 7-5.5s6.5 1.5 7 5.5`,
  files: "M8 17V5M4 9l4-4 4 4M16 7v12M12 15l4 4 4-4",
  write: "M4 20h16M6 16l.8-3.2L15.5 4l2.5 2.5-8.8 8.7z",
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  people: `${ring(9, 8.5, 3)}M3 19.5c.4-3.6 2.9-5 6-5s5.6 1.4 6 5M15.5 5.7a3 3 0 0 1 0 5.6M18 15c1.7.7 2.8 2.1 3 4.5`,
  person: `${ring(12, 8, 3.5)}M5 20c.5-4 3.5-5.5 7-5.5s6.5 1.5 7 5.5`,
  pet: `${ring(5, 11, 1.6)}${ring(9.3, 6.3, 1.6)}${ring(14.7, 6.3, 1.6)}${ring(19, 11, 1.6)}M12 12c-2.5 0-5 3.5-5 5.5S10 19 12 19s5 .5 5-1.5-2.5-5.5-5-5.5z`,
  place: `M12 21s-6.5-6-6.5-11a6.5 6.5 0 0 1 13 0c0 5-6.5 11-6.5 11z${ring(12, 10, 2.2)}`,
  organisation: "M5 20V4h10v16M15 10h4v10M3 20h18M8.5 8h3M8.5 12h3M8.5 16h3",
  other: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  notes: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  upload: "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5",
  download: "M12 4v12M7 11l5 5 5-5M4 20h16",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  theme: `${ring(12, 12, 8)}M12 4v16M12 8h4M12 12h8M12 16h4`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  pin: "M9 4h6l-.5 6 3.5 4H6l3.5-4zM12 14v7",
  edit: "M4 20l1-4L16.5 4.5l3 3L8 19zM14 7l3 3",
  forget: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6L6 18",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  filter: `M4 8h8M16 8h4M4 16h3M11 16h9${ring(14, 8, 2)}${ring(9, 16, 2)}`,
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

export const iconButton = (name, label, onclick) =>
  h("button.bare", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
