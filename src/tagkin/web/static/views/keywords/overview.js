// What concerns all keywords: near-identical ones, those never suggested, vocabulary and lexicons.

import { act } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { counted, number, pathName } from "../../core/words.js";
import { icon } from "../../parts/icons.js";
import { lexiconsCard } from "./lexicons.js";
import { vocabularyCard } from "./vocabulary.js";

const MOST_MERGES = 50;

const keywordLink = (keyword, show) =>
  h("button.link", { onclick: () => show(keyword) }, h("bdi", pathName(keyword)));

function mergesCard(merges, show) {
  const side = (keyword, photos) =>
    h("span", keywordLink(keyword, show), h("small", number(photos)));
  function row({ keyword, photos, into, into_photos: intoPhotos }) {
    const merge = () => act("POST", "keywords/rename", { old: keyword, new: into });
    return h(
      "li",
      h("div.pair", side(keyword, photos), h("span.note", "into"), side(into, intoPhotos)),
      h("button", { "aria-label": `Merge ${keyword} into ${into}`, onclick: busy(merge) }, "Merge"),
    );
  }
  const rest = merges.length - MOST_MERGES;
  return h(
    "section.card.merges",
    h("h2", icon("similar"), "Near-identical keywords"),
    h(
      "p",
      "They differ only in number, accents, hyphens or spaces. Merging keeps the commoner spelling.",
    ),
    h("ul.listed", merges.slice(0, MOST_MERGES).map(row)),
    rest > 0 && h("p", `${number(rest)} more follow as you merge these.`),
  );
}

function barredCard(branches, show) {
  function row(branch) {
    const allow = () => act("PUT", "keywords/suggested", { branch, suggested: true });
    return h(
      "li",
      h("div", keywordLink(branch, show)),
      h("button", { "aria-label": `Allow suggesting ${branch}`, onclick: busy(allow) }, "Allow"),
    );
  }
  return h(
    "section.card",
    h("h2", icon("barred"), "Never suggested"),
    h("p", "These and their narrower terms stay on their photos, and are suggested for no other."),
    h("ul.listed", branches.map(row)),
  );
}

export function overview(show, signal) {
  const [header, cards] = [h("header"), h("div.cards")];
  const lexicons = lexiconsCard(signal);
  let latest,
    merges = [];

  function draw(known) {
    const barred = known.never_suggested;
    fill(
      cards,
      vocabularyCard(known),
      lexicons,
      barred.length > 0 && barredCard(barred, show),
      merges.length > 0 && mergesCard(merges, show),
    );
  }

  async function update(known) {
    latest = known;
    const advice = known.counts.length
      ? "Choose one to see its photos and how well it is suggested, or to rename it."
      : "Those that you accept or add appear here. Until then, suggestions come from everyday words.";
    fill(
      header,
      h("p.heading", `${counted(known.counts.length, "keyword")} in use`),
      h("p", advice),
    );
    if (!cards.children.length) draw(known);
    cards.ariaBusy = "true";
    const found = await get("keywords/merges", {}, signal).finally(() => (cards.ariaBusy = null));
    if (latest !== known) return;
    merges = found;
    draw(known);
  }

  return { element: [header, cards], update };
}
