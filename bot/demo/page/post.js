// One of the bot's messages, laid out much as Discord does.
// `page` has the viewer, and what to do when a command, a person or a control is tapped.

import { fileAddress } from "./api.js";
import { button, element } from "./dom.js";
import { openMenu, openMenuOfSeveral } from "./menu.js";

export function drawPost(post, page) {
  const signature = [element("b", {}, "Sawbones"), element("span", { className: "badge" }, "APP")];
  const className = ["post", post.private && "private", post.mentions_viewer && "ping"].filter(Boolean).join(" ");
  return element(
    "article",
    { className, id: `post-${post.id}`, tabIndex: -1 },
    post.cause && drawCause(post.cause, page),
    element("img", { className: "avatar", src: "icon.svg", alt: "" }),
    element("p", { className: "signature" }, signature),
    drawText("p", "content", post.content, page),
    post.embeds.map((embed) => drawEmbed(embed, page)),
    post.files.map((file) => drawFile(file, page)),
    post.rows.map((row) => element("div", { className: "row" }, row.map((each) => drawControl(each, post, page)))),
    post.private && element("p", { className: "only-you" }, "Only you can see this"),
  );
}

function drawCause({ person, verb, what }, page) {
  const name = drawPerson("person", person, page);
  return element("p", { className: "cause", title: what }, name, ` ${verb} `, element("span", {}, what));
}

/** Tapping a name opens that person's context menu. From the keyboard, `@Player` in the input does the same. */
function drawPerson(className, text, page) {
  const node = button({ className, tabIndex: -1, onclick: () => page.showPerson(text.replace(/^@/, ""), node) }, text);
  return node;
}

function drawText(tag, className, spans, page) {
  return spans.length > 0 && element(tag, { className }, spans.map((span) => drawSpan(span, page)));
}

function drawSpan(span, page) {
  return span.styles.reduce((inner, style) => element(style, {}, inner), drawPlainSpan(span, page));
}

function drawPlainSpan({ kind, text, quoted }, page) {
  switch (kind) {
    case "command":
      return drawCommand(text, page);
    case "code":
      return element("code", {}, text);
    case "mention":
      return drawPerson("mention", text, page);
    case "quote":
      return drawText("span", "quote", quoted, page);
    case "text":
      return text;
    default:
      return element("span", { className: kind }, text);
  }
}

/** A link, since a button could not wrap with the sentence around it. */
function drawCommand(text, page) {
  const onclick = (event) => {
    event.preventDefault();
    page.fill(`${text} `);
  };
  return element("a", { className: "command", href: "#line", title: "Put this in the input", onclick }, text);
}

function drawEmbed(embed, page) {
  const sections = embed.sections.map(({ heading, text }) =>
    element("section", {}, drawText("h4", "", heading, page), drawText("p", "", text, page)),
  );
  const node = element(
    "div",
    { className: "embed" },
    embed.author && element("p", { className: "author" }, embed.author),
    drawText("h3", "", embed.title, page),
    drawText("p", "", embed.description, page),
    sections,
    embed.picture && element("img", { src: fileAddress(page.viewer, embed.picture), alt: "A diagram of the wounds" }),
    embed.footer && element("p", { className: "footer" }, embed.footer),
  );
  node.style.borderLeftColor = embed.colour;
  return node;
}

function drawFile(file, page) {
  const size = element("small", {}, `${Math.ceil(file.size / 1000)} kB · Download`);
  return element("a", { className: "file", href: fileAddress(page.viewer, file), download: file.name }, file.name, size);
}

function drawControl(control, post, page) {
  const { id, label } = control;
  if (control.type === "button") {
    const onclick = () => page.use(post.id, id);
    return button({ className: `button ${control.style}`, onclick }, label);
  }
  const send = (values) => page.use(post.id, id, values);
  const entries = control.entries.map((entry) => ({
    label: entry.label,
    description: entry.description,
    value: entry.value,
    pick: () => send([entry.value]),
  }));
  const onclick = () =>
    control.several ? openMenuOfSeveral(opener, label, entries, send) : openMenu(opener, label, entries);
  const opener = button({ className: "select", ariaHasPopup: "menu", onclick }, label);
  return opener;
}
