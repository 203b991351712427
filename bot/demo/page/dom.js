// Building elements. Strings become text nodes and never markup, so users' text stays text.

export const byId = (id) => document.getElementById(id);

/** An element with these properties. Children that are empty or false are left out. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const button = (properties, ...children) => element("button", { type: "button", ...properties }, ...children);

/** Without a keyboard, focusing the input would cover half of the screen with one. */
export const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;
