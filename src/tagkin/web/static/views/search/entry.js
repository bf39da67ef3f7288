// One line of the panel, to click.

import { h } from "../../core/dom.js";
import { number } from "../../core/words.js";

/** `key` lets the focus find it again after a redraw. */
export function entry({ key, label, title = label, count, isChosen, onclick }) {
  return h(
    count === 0 ? "button.facet.none" : "button.facet",
    { "data-key": key, "aria-pressed": isChosen, title, onclick },
    label instanceof Node ? label : h("bdi", label),
    count !== undefined && [" ", h("small", number(count))],
  );
}
