// The tagged photos that speak for a suggestion.

import { fill, h } from "../../core/dom.js";
import { href } from "../../core/router.js";
import { leaf } from "../../core/words.js";
import { thumbnail } from "../../parts/images.js";

export function support() {
  const element = h("div.support");
  let shown;

  function show(row) {
    const key = JSON.stringify([row?.keyword, row?.support]);
    if (key === shown) return;
    shown = key;
    if (!row) return fill(element);
    const name = h("b", leaf(row.keyword));
    if (!row.support.length)
      return fill(element, h("p", "No photo has ", name, " yet. It fits by its meaning."));
    const photos = row.support.map((photo) =>
      h(
        "a",
        { href: href("review", { photo, from: "search", keyword: row.keyword }) },
        thumbnail(photo, "Supporting photo"),
      ),
    );
    fill(element, h("p", "Closest photos with ", name), h("div", photos));
  }

  return { element, show };
}
