// Keywords: the tree, and beside it one keyword, or the vocabulary and lexicons.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { note, render } from "../../core/router.js";
import { counted } from "../../core/words.js";
import { keywordDetail } from "./detail.js";
import { lexiconsCard } from "./lexicons.js";
import { keywordTree } from "./tree.js";
import { vocabularyCard } from "./vocabulary.js";

export async function keywordsView(params, signal) {
  const known = await get("keywords", {}, signal);
  const detail = h("div.page");
  let quality, showing;

  function show(keyword) {
    showing?.abort();
    showing = new AbortController();
    note("keywords", { keyword });
    tree.mark(keyword);
    settings.ariaCurrent = keyword ? null : "true";
    if (keyword) {
      quality ??= get("keywords/quality", {}, signal);
      fill(
        detail,
        keywordDetail(keyword, known, quality, AbortSignal.any([signal, showing.signal])),
      );
    } else {
      const heading = h("p.heading", `${counted(known.counts.length, "keyword")} in use`);
      const advice = known.counts.length
        ? "Choose one to see its photos and how well it is suggested, or to rename it."
        : "Those that you accept or add appear here. Until then, suggestions come from everyday words.";
      fill(
        detail,
        h("header", heading, h("p", advice)),
        h("div.cards", vocabularyCard(known), lexiconsCard(signal)),
      );
    }
  }

  const tree = keywordTree(known, params.get("keyword"), show);
  const settings = h("button.quiet.wide", { onclick: () => show(null) }, "Vocabulary and lexicons");
  on("undone", render, signal);
  show(params.get("keyword"));
  return h(
    "div.keywords",
    h("aside", { "aria-label": "All keywords" }, tree.element, h("footer", settings)),
    detail,
  );
}
