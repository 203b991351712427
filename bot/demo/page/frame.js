// Everything around the messages: the choice of seat, the suggestions, the tour and the people.

import { button, byId, element } from "./dom.js";

export function showFrame(view, page) {
  showViewers(view, page);
  showAdvice(view.advice, page);
  showChapters(view.chapters);
  showPeople(view.people, page);
}

function showViewers({ people, viewer }, page) {
  const viewers = byId("viewers");
  if (!viewers.hasChildNodes()) {
    viewers.append(...people.map((name) => button({ onclick: () => page.send({ line: `as ${name}` }) }, name)));
  }
  people.forEach((name, index) => (viewers.children[index].ariaPressed = String(name === viewer)));
}

function showAdvice({ hint, lines }, page) {
  if (byId("hint").textContent === hint && byId("suggestions").textContent === lines.join("")) return;
  byId("hint").textContent = hint;
  const suggestion = (line) => button({ onclick: () => page.follow(line) }, line);
  byId("suggestions").replaceChildren(...lines.map(suggestion));
}

function showChapters(chapters) {
  const titles = Object.keys(chapters);
  const current = titles.find((title) => !chapters[title]);
  const chapter = (title) =>
    element("li", { className: chapters[title] ? "done" : "", ariaCurrent: title === current ? "step" : null }, title);
  byId("tour").hidden = byId("chapters").hidden = titles.length === 0;
  byId("chapters").replaceChildren(...titles.map(chapter));
}

function showPeople(people, page) {
  if (byId("people").hasChildNodes()) return;
  for (const name of people) {
    const initial = element("span", { className: "initial", ariaHidden: "true" }, name[0]);
    const person = button({ ariaHasPopup: "menu", onclick: () => page.showPerson(name, person) }, initial, name);
    byId("people").append(person);
  }
}
