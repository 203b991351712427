// The command input: its keys, its history, its attached file, and the note about a mistyped line.

import { asBase64 } from "./api.js";
import * as completer from "./completer.js";
import { byId } from "./dom.js";

const input = byId("line");
const filePicker = byId("file");
const histories = {};
let recalled = 0;
let latestRequest = null;
let page;

/** `page.complete(line)` gives completions, and `page.send(body)` gives the view that follows, or a mistake. */
export function start(thePage) {
  page = thePage;
}

/** Each seat has its own history, since the GM's lines may hold secrets. */
const sentLines = () => (histories[page.viewer] ??= []);

/** Drop the half-typed line, for a change of seat. */
export function clear() {
  setLine("");
  closeCompletions();
  recalled = Infinity;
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
  latestRequest = null;
  completer.close();
}

function offerCompletions() {
  if (!input.value.trim() || input.selectionEnd < input.value.length) return closeCompletions();
  const pending = page.complete(input.value).then((completions) => {
    if (pending !== latestRequest) return;
    if (completions.mistake) closeCompletions();
    else completer.show(completions, (entry) => fill(entry.line));
  });
  latestRequest = pending;
}

async function send() {
  const line = input.value.trim();
  if (!line) return;
  closeCompletions();
  setLine("");
  const [file] = filePicker.files;
  const view = await page.send({ line, file: file && line.includes(file.name) ? await asBase64(file) : null });
  // Only now is it certain whose line this was, since a change of seat may have been queued before it.
  if (!/^as\s/i.test(line)) recalled = sentLines().push(line);
  if ((view.mistake || view.refused) && !input.value) {
    setLine(line);
    // A refused line may need no correction, so it is selected and typing replaces it.
    if (view.refused) input.select();
  }
}

/** The arrow keys walk the completions, or else the lines that were sent. */
function onArrow(event, step) {
  if (completer.hasEntries()) {
    event.preventDefault();
    completer.move(step);
  } else if (!input.value || input.value === sentLines()[recalled]) {
    event.preventDefault();
    const { length } = sentLines();
    recalled = Math.min(Math.max(Math.min(recalled, length) + step, 0), length);
    setLine(sentLines()[recalled] ?? "");
  }
}

/** Tab may be pressed before the completions arrive, so it waits for them. */
async function onTab(event) {
  if (event.shiftKey || !latestRequest) return;
  event.preventDefault();
  await latestRequest;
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
