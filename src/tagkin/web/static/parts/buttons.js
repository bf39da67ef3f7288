// Buttons that recur.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export function iconButton(name, label, onclick) {
  return h("button.round", { "aria-label": label, title: label, onclick }, icon(name));
}

/** A chip with a button that takes it away. */
export function removableChip(tag, label, onRemove, ...children) {
  return h(`${tag}.chip`, ...children, iconButton("close", `Remove ${label}`, onRemove));
}
