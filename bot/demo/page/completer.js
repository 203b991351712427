// The list of completions above the input.

import { byId, element } from "./dom.js";

const panel = byId("completer");
const list = byId("completions");
const input = byId("line");
let entries = [];
let highlighted = -1;

export const hasEntries = () => entries.length > 0;

/** The entry that the arrow keys have reached, if any. */
export const highlightedEntry = () => entries[highlighted];

export const firstEntry = () => entries[0];

export function show(completions, pick) {
  entries = completions.entries;
  byId("completer-heading").textContent = completions.heading;
  list.replaceChildren(...entries.map((entry, index) => drawEntry(entry, index, pick)));
  list.scrollTop = 0;
  panel.hidden = !completions.heading && !hasEntries();
  input.ariaExpanded = String(hasEntries());
  highlight(-1);
}

export const close = () => show({ heading: "", entries: [] });

export const forgetHighlight = () => highlight(-1);

export function move(step) {
  const from = highlighted < 0 && step < 0 ? 0 : highlighted;
  highlight((from + step + entries.length) % entries.length);
}

function drawEntry(entry, index, pick) {
  const properties = { id: `completion-${index}`, role: "option", onclick: () => pick(entry) };
  return element("li", properties, element("b", {}, entry.label), element("small", {}, entry.description));
}

function highlight(index) {
  highlighted = index;
  [...list.children].forEach((item, each) => (item.ariaSelected = String(each === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

// A press on the list must leave the focus in the input, whose blur closes it.
panel.addEventListener("mousedown", (event) => event.preventDefault());
