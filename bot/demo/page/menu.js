// A list to pick from: beside its opener on a wide screen, and a sheet at the bottom of a phone.

import { button, byId, element } from "./dom.js";

const GAP = 6;
const dialog = byId("menu");
const list = byId("menu-entries");
const done = byId("menu-done");

/** Each entry has a `label`, perhaps a `description`, and a function to call, `pick`. */
export function openMenu(opener, title, entries) {
  done.hidden = true;
  show(opener, title, entries.map(drawEntry));
}

/** Each entry has a `label`, perhaps a `description`, and a `value`. Done hands the ticked values to `send`. */
export function openMenuOfSeveral(opener, title, entries, send) {
  const boxes = entries.map(drawTickBox);
  done.hidden = false;
  done.disabled = true;
  done.onclick = () => {
    dialog.close();
    send(ticked().map((box) => box.value));
  };
  show(opener, title, boxes);
}

const ticked = () => [...list.querySelectorAll("[aria-checked=true]")];

function show(opener, title, nodes) {
  byId("menu-title").textContent = title;
  list.replaceChildren(...nodes);
  dialog.showModal();
  placeBeside(opener.getBoundingClientRect());
}

function drawEntry({ label, description, pick }) {
  const onclick = () => {
    dialog.close();
    pick();
  };
  return button({ role: "menuitem", onclick }, label, description && element("small", {}, description));
}

function drawTickBox({ label, description, value }) {
  const onclick = () => {
    box.ariaChecked = String(box.ariaChecked !== "true");
    done.disabled = ticked().length === 0;
  };
  const properties = { role: "menuitemcheckbox", ariaChecked: "false", value, onclick };
  const box = button(properties, label, description && element("small", {}, description));
  return box;
}

function placeBeside(opener) {
  const fitsBelow = opener.bottom + GAP + dialog.offsetHeight <= innerHeight;
  const top = fitsBelow ? opener.bottom + GAP : Math.max(GAP, opener.top - GAP - dialog.offsetHeight);
  dialog.style.setProperty("--top", `${top}px`);
  dialog.style.setProperty("--left", `${Math.min(opener.left, innerWidth - dialog.offsetWidth - GAP)}px`);
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close();
});

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const entries = [...list.children];
  entries.at((entries.indexOf(document.activeElement) + step) % entries.length).focus();
});
