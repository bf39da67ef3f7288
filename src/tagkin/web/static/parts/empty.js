// What a view shows when it has nothing to show.

import { h } from "../core/dom.js";
import { isIndexing, job, status } from "../core/status.js";
import { withCode } from "../core/words.js";
import { icon } from "./icons.js";

export function emptyState(iconName, title, text, ...buttons) {
  return h(
    "div.empty",
    icon(iconName),
    h("h2", title),
    h("p", withCode(text)),
    h("div.buttons", buttons),
  );
}

/** Stands in for every view while the catalog has no photos. */
export function welcome() {
  if (status.unreachable) return emptyState("warning", "No connection", status.unreachable);
  if (isIndexing()) {
    const text = "They appear here as they are found. They stay on this machine, and unchanged.";
    return emptyState("photo", "Looking for your photos", text);
  }
  const title = job("index") ? "No photos were found" : "No photos yet";
  const where = status.folders.length ? `There are none in ${status.folders.join(", ")}. ` : "";
  const advice =
    "Stop tagkin with Ctrl-C, and start it on a folder of photos: `tagkin serve FOLDER`";
  return emptyState("folder", title, where + advice);
}
