// Valence over time. Each dot is a stretch of days, and leads to its Moments. The curve is `smooth`, if given.

import d3 from "../d3.js";
import { fill, h, svg } from "../dom.js";
import { counted, days, dotted, wall } from "../format.js";
import { tint } from "./valence.js";

const HEIGHT = 220;
const MARGIN = { top: 16, right: 16, bottom: 28 };
const LABEL_EMS = 4.2;
const LEAST_RANGE = 0.06;
const TICK_EMS = 7.5;

export function moodChart(onpick) {
  const element = h(".chart");
  let stretches = [];
  const draw = () =>
    stretches.length && element.clientWidth && fill(element, chart(stretches, element.clientWidth, onpick));
  new ResizeObserver(draw).observe(element);
  element.show = (latest) => {
    if (JSON.stringify(latest) === JSON.stringify(stretches)) return;
    stretches = latest;
    draw();
  };
  return element;
}

function chart(stretches, width, onpick) {
  const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const left = LABEL_EMS * em;
  const [first, last] = d3.extent(stretches, (one) => wall(one.first));
  const [least, most] = d3.extent(stretches.flatMap((one) => [one.valence, one.smooth]));
  const x = d3.scaleUtc([first, last], [left, width - MARGIN.right]);
  const y = d3.scaleLinear(
    [Math.min(least, 0.5 - LEAST_RANGE / 2), Math.max(most, 0.5 + LEAST_RANGE)],
    [HEIGHT - MARGIN.bottom - MARGIN.top, MARGIN.top],
  );
  const largest = Math.max(3, Math.min(6, width / stretches.length / 3.6));
  const radius = d3.scaleSqrt([0, d3.max(stretches, (one) => one.lines)], [largest / 2, largest]);
  const points = stretches.map((one) => [x(wall(one.first)), y(one.valence)]);
  const trend = stretches.map((one, place) => [points[place][0], y(one.smooth ?? one.valence)]);
  const area = d3.area().curve(d3.curveMonotoneX).y0(y(0.5));
  const tip = h(".tip", { hidden: true });

  const dots = stretches.map((one, place) => {
    const [cx, cy] = points[place];
    const attributes = {
      role: "button",
      tabindex: place === stretches.length - 1 ? 0 : -1,
      "aria-label": told(one).join(", "),
    };
    return svg("circle", { cx, cy, r: radius(one.lines), "--tint": tint(one.valence), ...attributes });
  });

  let near = -1;
  function point(place) {
    dots[near]?.classList.remove("near");
    near = place;
    tip.hidden = near < 0;
    if (near < 0) return;
    dots[near].classList.add("near");
    const [title, detail] = told(stretches[near]);
    fill(tip, h("strong", title), detail);
    const half = tip.offsetWidth / 2;
    tip.style.left = `${Math.max(half, Math.min(width - half, points[near][0]))}px`;
    tip.style.top = `${points[near][1]}px`;
  }
  const nearest = (event) => d3.minIndex(points, ([at]) => Math.abs(at - d3.pointer(event)[0]));
  const handlers = {
    onpointermove: (event) => point(nearest(event)),
    onpointerleave: () => point(-1),
    onclick: (event) =>
      onpick(stretches[dots.includes(event.target) ? dots.indexOf(event.target) : nearest(event)]),
    onfocusin: (event) => point(dots.indexOf(event.target)),
    onfocusout: () => point(-1),
    onkeydown(event) {
      const { key, target } = event;
      const place = dots.indexOf(target);
      if (key === "Enter" || key === " ") return (event.preventDefault(), onpick(stretches[place]));
      dots[place + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)]?.focus();
    },
  };

  const picture = svg(
    "svg",
    { width, height: HEIGHT, role: "group", "aria-label": "Mood over time" },
    gradient(y),
    svg("path.wash", { d: area(trend) }),
    svg("line.neutral", { x1: left - 12, x2: width, y1: y(0.5), y2: y(0.5) }),
    svg("text", { x: 0, y: y(0.5) + 4 }, "neutral"),
    svg("path.curve", { d: area.lineY1()(trend) }),
    ticks(x, width, TICK_EMS * em),
    dots,
  );
  return h(".plot", handlers, picture, tip);
}

const told = (one) => [
  days(one.first, one.last),
  dotted(counted(one.lines, "line"), `valence ${one.valence.toFixed(2)}`),
];

function gradient(y) {
  const stop = (valence) => svg("stop", { offset: valence, "--tint": tint(valence) });
  const along = { gradientUnits: "userSpaceOnUse", x1: 0, x2: 0, y1: y(0), y2: y(1) };
  return svg("linearGradient", { id: "valence", ...along }, d3.ticks(0, 1, 50).map(stop));
}

function ticks(x, width, room) {
  const offered = x.ticks(width / room).filter((date) => +d3.utcDay(date) === +date);
  // d3 takes the count as a hint, and may give twice as many as fit.
  const every = offered.length > 1 ? Math.ceil((0.8 * room) / (x(offered[1]) - x(offered[0]))) : 1;
  const wholeDays = offered.filter((_, place) => place % every === 0);
  return wholeDays.map((date, place) => {
    const named = !place || date.getUTCFullYear() !== wholeDays[place - 1].getUTCFullYear();
    const months = wholeDays.every((one) => one.getUTCDate() === 1);
    const years = months && wholeDays.every((one) => one.getUTCMonth() === 0);
    const pattern = years ? "%Y" : `${months ? "" : "%-d "}%b${named ? " %Y" : ""}`;
    const anchor = x(date) < room / 3 ? "start" : x(date) > width - room / 3 ? "end" : "middle";
    return svg("text", { x: x(date), y: HEIGHT - 6, "text-anchor": anchor }, d3.utcFormat(pattern)(date));
  });
}
