// The one input: its keys, its earlier lines, its attached file, and the note about a mistyped line.

import { asBase64 } from "./api.js";
import * as completer from "./completer.js";
import { byId } from "./dom.js";

const input = byId("line");
const filePicker = byId("file");
const sentLines = [];
let recalled = 0;
let latestAsking = null;
let page;

/** `page.complete(line)` gives completions, and `page.send(body)` gives the view that follows, or a mistake. */
export function start(thePage) {
  page = thePage;
}

export const focus = () => input.focus();

export function fill(line) {
  completer.forgetHighlight();
  setLine(line);
  focus();
  offerCompletions();
}

export function explain(mistake) {
  const note = byId("mistake");
  note.textContent = mistake ?? "";
  note.hidden = !mistake;
}

function setLine(line) {
  input.value = line;
  fitHeight();
}

function fitHeight() {
  input.style.height = "auto";
  input.style.height = `${input.scrollHeight}px`;
}

function closeCompletions() {
  latestAsking = null;
  completer.close();
}

function offerCompletions() {
  if (!input.value.trim() || input.selectionEnd < input.value.length) return closeCompletions();
  const asking = page.complete(input.value).then((completions) => {
    if (asking !== latestAsking) return;
    if (completions.mistake) closeCompletions();
    else completer.show(completions, (entry) => fill(entry.line));
  });
  latestAsking = asking;
}

async function send() {
  const line = input.value.trim();
  if (!line) return;
  closeCompletions();
  setLine("");
  recalled = sentLines.push(line);
  const [file] = filePicker.files;
  const view = await page.send({ line, file: file && line.includes(file.name) ? await asBase64(file) : null });
  if ((view.mistake || view.refused) && !input.value) {
    setLine(line);
    // The bot may refuse a line that has nothing to mend, so typing replaces it.
    if (view.refused) input.select();
  }
}

/** The arrow keys walk the completions, or else the lines that were sent. */
function onArrow(event, step) {
  if (completer.hasEntries()) {
    event.preventDefault();
    completer.move(step);
  } else if (!input.value || input.value === sentLines[recalled]) {
    event.preventDefault();
    recalled = Math.min(Math.max(recalled + step, 0), sentLines.length);
    setLine(sentLines[recalled] ?? "");
  }
}

/** Quick fingers reach Tab before the list has caught up with them, so it waits for the list. */
async function onTab(event) {
  if (event.shiftKey || !latestAsking) return;
  event.preventDefault();
  await latestAsking;
  const entry = completer.highlightedEntry() ?? completer.firstEntry();
  if (entry) fill(entry.line);
  else closeCompletions();
}

function onEnter(event) {
  if (event.shiftKey) return;
  event.preventDefault();
  const entry = completer.highlightedEntry();
  if (entry) fill(entry.line);
  else send();
}

const KEYS = {
  ArrowDown: (event) => onArrow(event, 1),
  ArrowUp: (event) => onArrow(event, -1),
  Enter: onEnter,
  Escape: closeCompletions,
  Tab: onTab,
};

input.addEventListener("keydown", (event) => event.isComposing || KEYS[event.key]?.(event));
input.addEventListener("blur", closeCompletions);
input.addEventListener("input", () => {
  completer.forgetHighlight();
  fitHeight();
  offerCompletions();
});

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});

byId("attach").addEventListener("click", () => {
  filePicker.value = ""; // Or picking the same file again would go unnoticed.
  filePicker.click();
});
filePicker.addEventListener("change", () => {
  const [file] = filePicker.files;
  if (file) fill(`/campaign import file:${file.name}`);
});

// As in Discord, typing anywhere goes to the input. A space is left for pressing buttons.
document.addEventListener("keydown", (event) => {
  const isText = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isText && !document.querySelector("dialog[open]")) focus();
});
