// What can be done with the photos that are selected in a grid.

import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { bindKeys, PASS } from "../../core/keys.js";
import { go } from "../../core/router.js";
import { store } from "../../core/stored.js";
import { number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";

/** Shown while `ids()` has any. It follows the event "selected". `selectAll` may be left out. */
export function selectionBar({ ids, clear, selectAll, signal }) {
  const count = h("strong", { "aria-live": "polite" });
  const selected = () => [...ids()];
  const edit = () => {
    store("selection", selected());
    go("bulk", { selection: selected().length });
  };
  const bar = h(
    "div.selection-bar",
    { role: "group", "aria-label": "Selection" },
    iconButton("close", "Clear the selection", () => clear()),
    count,
    selectAll && h("button.quiet", { onclick: () => selectAll() }, "Select all"),
    h("button.primary", { onclick: edit }, "Keyword these", h("kbd", "B")),
  );

  function draw() {
    const { length } = selected();
    bar.hidden = !length;
    fill(count, `${number(length)} selected`);
  }

  const ifAny = (run) => () => (bar.hidden ? PASS : run());
  bindKeys({ Escape: ifAny(clear), b: ifAny(edit) }, signal);
  on("selected", draw, signal);
  draw();
  return bar;
}
