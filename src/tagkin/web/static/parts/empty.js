// What a view shows when it has nothing to show.

import { h } from "../core/dom.js";
import { inPageWords } from "../core/messages.js";
import { icon } from "./icons.js";

export function emptyState(iconName, title, text, ...buttons) {
  return h(
    "div.empty",
    icon(iconName),
    h("h2", title),
    h("p", inPageWords(text)),
    h("div.buttons", buttons),
  );
}
