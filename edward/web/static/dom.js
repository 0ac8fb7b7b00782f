// Builds elements. A string only ever becomes a text node, so nothing that a user wrote can be markup.

/** `h("a.quiet", { href, onclick, "--share": 0.5 }, "text", child)`. False and null are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return element;
}

/** An element whose `show(data)` draws again only if the data changed, which keeps focus and selection. */
export function slot(selector, render) {
  const element = h(selector);
  let shown = "";
  element.show = (data) => {
    const now = JSON.stringify(data);
    if (now !== shown) fill(element, render(data));
    shown = now;
  };
  return element;
}

/** As `slot`, for each item of a list by itself. An item's element may have a `refresh` of its own. */
export function list(selector, render) {
  const element = h(selector);
  let drawn = new Map();
  element.show = (items) => {
    const before = drawn;
    drawn = new Map(items.map((item) => [JSON.stringify(item), item]));
    for (const [key, child] of before) if (!drawn.has(key)) child.remove();
    [...drawn].forEach(([key, item], place) => {
      const child = before.get(key) ?? render(item);
      drawn.set(key, child);
      if (element.children[place] !== child) element.insertBefore(child, element.children[place] ?? null);
    });
    return Promise.all([...element.children].map((child) => child.refresh?.()));
  };
  return element;
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}
