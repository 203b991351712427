// The channel's messages: keeping them current, and bringing an answer into view.

import { byId } from "./dom.js";
import { drawPost } from "./post.js";

const feed = byId("feed");
const list = byId("posts");
let drawn = new Map();

/** Only what has changed is drawn again, so that the rest keeps its focus and its place. */
export function showPosts(posts, page) {
  const wanted = new Map();
  for (const post of posts) {
    const key = JSON.stringify([page.viewer, post]);
    wanted.set(key, drawn.get(key) ?? drawPost(post, page));
  }
  for (const [key, node] of drawn) {
    if (!wanted.has(key)) node.remove();
  }
  [...wanted.values()].forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  drawn = wanted;
}

/** Scroll to the top of a post, or with no id to the end. Pictures load first, since they move what is below them. */
export async function reveal(id) {
  await Promise.allSettled([...list.querySelectorAll(".embed img")].map((picture) => picture.decode()));
  const post = byId(`post-${id}`);
  feed.scrollTop = post ? post.offsetTop : feed.scrollHeight;
}
