// Keywords: the tree, and beside it one keyword, or what concerns them all.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { onOutdated, superseding } from "../../core/events.js";
import { note } from "../../core/router.js";
import { keywordDetail } from "./detail.js";
import { measurements } from "./measurements.js";
import { overview } from "./overview.js";
import { keywordTree } from "./tree.js";

export async function keywordsView(params, signal) {
  let known = await get("keywords", {}, signal);
  let pane, showing;
  const measured = measurements(signal);
  const page = h("div.page");

  function show(keyword) {
    showing?.abort();
    showing = new AbortController();
    const lasting = AbortSignal.any([signal, showing.signal]);
    const hadFocus = element.contains(document.activeElement) && document.activeElement;
    note("keywords", { keyword });
    tree.mark(keyword);
    all.ariaCurrent = keyword ? null : "true";
    element.classList.toggle("one-chosen", Boolean(keyword));
    pane = keyword ? keywordDetail(keyword, measured, show, lasting) : overview(show, lasting);
    pane.update(known);
    fill(page, pane.element);
    page.scrollTop = element.scrollTop = 0;
    // On a phone the keyword takes the tree's place.
    if (hadFocus && !hadFocus.checkVisibility())
      (keyword ? page.querySelector(".heading") : tree.current())?.focus();
  }

  const reload = superseding(async (lasting, cause) => {
    const now = await get("keywords", {}, lasting);
    // Measuring again takes long.
    if (cause === "returned" && JSON.stringify(now) === JSON.stringify(known)) return;
    known = now;
    measured.outdate();
    tree.update(known);
    pane.update(known);
  }, signal);

  const tree = keywordTree(known, params.get("keyword"), show);
  const all = h("button.quiet.wide", { onclick: () => show(null) }, "Vocabulary and lexicons");
  const element = h(
    "div.keywords",
    h("aside", { "aria-label": "All keywords" }, tree.element, h("footer", all)),
    page,
  );
  onOutdated(reload, signal);
  show(params.get("keyword"));
  return element;
}
