// One search result: the photo, why it matched, and ways to search on from it.

import { h } from "../../core/dom.js";
import { changed, href } from "../../core/router.js";
import { leaf, percent } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { tile } from "../../parts/tile.js";
import { isRanked } from "./summary.js";

const SIGNALS = {
  words: "its words",
  meaning: "its caption's meaning",
  image: "the picture",
  keywords: "learned keywords",
  example: "the example",
  prototypes: "typical photos",
};

function why(shares) {
  const parts = Object.entries(shares)
    .filter(([, share]) => share >= 0.1)
    .map(([signal, share]) => `${SIGNALS[signal] ?? signal} ${percent(share)}`);
  return parts.length > 0 && h("span.why", `Matched by ${parts.join(", ")}`);
}

export function resultTile({ photo, shares }, index, params, refine, marks) {
  const select = (event) => {
    event.preventDefault();
    return marks.toggle(photo.id, index, event.shiftKey);
  };
  const face = h("a", {
    href: href("review", changed(params, { photo: photo.id, from: "search" })),
    onclick: (event) => (marks.ids.size || event.shiftKey) && select(event),
    onkeydown: (event) => event.key === " " && select(event),
  });
  const mark = (name) => () =>
    refine({ [name]: [...new Set([...params.getAll(name), String(photo.id)])] });
  const pick = iconButton("check", `Select ${photo.name}`, select);
  pick.classList.add("pick");
  const description =
    photo.title || photo.keywords.map(leaf).join(", ") || photo.caption || photo.name;
  return tile(
    photo,
    face,
    pick,
    !photo.problem &&
      h(
        "div.tile-tools",
        isRanked(params) && iconButton("unlike", "Fewer like this", mark("unlike")),
        iconButton("similar", "More like this", mark("like")),
      ),
    h("div.about", h("bdi", description), why(shares)),
  );
}
