// Ties the page together: each action goes to the server, and the view that comes back is shown.

import { request } from "./api.js";
import * as composer from "./composer.js";
import { byId, hasKeyboard } from "./dom.js";
import { reveal, showPosts } from "./feed.js";
import { openForm } from "./form.js";
import { showFrame } from "./frame.js";
import { openMenu } from "./menu.js";

let people = [];
let userMenus = [];
let queue = Promise.resolve();
let waiting = 0;

const page = {
  // Kept for this tab, so that a player who reloads is not shown the GM's private messages.
  viewer: sessionStorage.getItem("viewer") ?? "GM",
  fill: composer.fill,
  complete: (line) => request(page.viewer, "complete", { line }),
  send: (body) => act("send", body),

  /** Press a button or pick from a menu. The focus goes to the answer, from where Tab reaches its own controls. */
  async use(post, control, values) {
    if (waiting) return;
    const view = await act("use", { post, control, values });
    if (view.answers?.length) byId(`post-${view.answers[0]}`).focus({ preventScroll: true });
  },

  /** Send a suggestion. The focus goes to the next one, so that Enter alone walks the tour. */
  async follow(line) {
    if (waiting) return;
    const view = await page.send({ line });
    if (!view.form && document.activeElement === document.body) byId("suggestions").firstChild.focus();
  },

  showPerson(name, opener) {
    if (!people.includes(name)) return;
    const entry = (label, line, description) => ({ label, description, pick: () => page.send({ line }) });
    const apps = userMenus.map((menu) => entry(menu, `@${name} ${menu}`, "From their Apps menu in Discord"));
    openMenu(opener, name, [...apps, entry(`View as ${name}`, `as ${name}`)]);
  },
};

/** Actions run in the order in which they were made, each as whoever is the viewer by then. */
function act(action, body) {
  waiting += 1;
  document.body.ariaBusy = "true";
  const done = queue.then(async () => {
    const view = await request(page.viewer, action, body);
    composer.explain(view.mistake);
    if (!view.mistake) await show(view);
    return view;
  });
  queue = done.catch(reportError).then(() => {
    waiting -= 1;
    document.body.ariaBusy = String(waiting > 0);
  });
  return done;
}

function draw(view) {
  if (view.viewer !== page.viewer) composer.clear();
  page.viewer = view.viewer;
  sessionStorage.setItem("viewer", view.viewer);
  people = view.people;
  userMenus = view.userMenus;
  showFrame(view, page);
  showPosts(view.posts, page);
}

async function show(view) {
  draw(view);
  if (view.form) openForm(view.form, (values) => act("submit", values));
  else await reveal(view.answers[0]);
}

// The first click of a double click changes the page, so the second would press whatever has moved under the pointer.
function ignoreSecondClick(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreSecondClick, { capture: true });

// Another tab may have played meanwhile.
addEventListener("focus", async () => {
  const before = queue;
  const view = await request(page.viewer, "view");
  if (!view.mistake && !waiting && queue === before) draw(view);
});

composer.start(page);
if (hasKeyboard()) composer.focus();
act("view");
