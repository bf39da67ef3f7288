// Thumbnails, a few at a time. A browser has six connections, and decisions must find one free.

import { link } from "../core/api.js";
import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { icon } from "./icons.js";

const AT_ONCE = 5;
const MOST_SPARE = 200;

const waiting = [];
let loading = 0;

/** By photo, loaded images that have left the page. Used again, they appear without a blink. */
const spare = new Map();
on("indexed", () => spare.clear());

/** For an element that is about to be thrown away. */
export function spareThumbnails(element) {
  for (const image of element.querySelectorAll(".thumbnail.loaded"))
    spare.set(image.dataset.photo, image);
  for (const id of spare.keys()) if (spare.size > MOST_SPARE) spare.delete(id);
}

export const imageLink = (id, size = "small") => link(`photos/${id}/image`, { size });

export const unshowable = (text) => h("span.unshowable", icon("photo"), text && h("span", text));

function loadMore() {
  while (loading < AT_ONCE && waiting.length) {
    const image = waiting.shift();
    if (!image.isConnected) continue; // Scrolled past before its turn.
    loading += 1;
    image.onload = image.onerror = ({ type }) => {
      if (type === "load") image.classList.add("loaded");
      else image.replaceWith(unshowable(image.alt));
      loading -= 1;
      loadMore();
    };
    image.src = imageLink(image.dataset.photo);
  }
}

// An image joins the queue when it gets a place in the page.
const placed = new ResizeObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.target.isConnected)) {
    placed.unobserve(target);
    waiting.push(target);
  }
  loadMore();
});

export function thumbnail(id, alt = "") {
  const kept = spare.get(String(id));
  if (spare.delete(String(id))) return Object.assign(kept, { alt });
  const image = h("img.thumbnail", { alt, draggable: "false", "data-photo": id });
  placed.observe(image);
  return image;
}
