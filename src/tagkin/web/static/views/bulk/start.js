// The ways into bulk keywording.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { go, href } from "../../core/router.js";
import { store } from "../../core/stored.js";
import { counted, keywordLabel } from "../../core/words.js";
import { folderSelect } from "../../parts/folder-select.js";
import { icon } from "../../parts/icons.js";
import { thumbnail } from "../../parts/images.js";
import { keywordInput } from "../../parts/keyword-input.js";

const COMMON_KEYWORDS = 10;

const card = (iconName, title, text, ...controls) =>
  h("section.card", h("h2", icon(iconName), title), h("p", text), controls);

function group(ids) {
  const onclick = () => {
    store("selection", ids);
    go("bulk", { selection: ids.length });
  };
  const pictures = ids.slice(0, 3).map((id) => thumbnail(id));
  return h("button.stack", { onclick }, h("span.pictures", pictures), counted(ids.length, "photo"));
}

export function startView(signal) {
  const common = h("div.chips");
  const stacks = h("div.stacks", h("p.note.waiting", "Comparing photos…"));
  const { element: keyword } = keywordInput({
    id: "keyword",
    label: "Any keyword, also a new one",
    iconName: "tag",
    onChoose: (keyword) => go("bulk", { keyword }),
  });

  get("keywords", {}, signal).then(({ counts }) => {
    const first = counts.sort((a, b) => b[1] - a[1]).slice(0, COMMON_KEYWORDS);
    fill(
      common,
      first.map(([keyword]) =>
        h("a.chip", { href: href("bulk", { keyword }) }, keywordLabel(keyword)),
      ),
    );
  });
  get("look-alikes", {}, signal).then(({ groups }) => {
    fill(
      stacks,
      groups.length ? groups.map(group) : h("p.note", "No photos look nearly the same."),
    );
  });

  return h(
    "div.page",
    h("header", h("p.heading", "Keyword many photos at once")),
    h(
      "div.cards",
      card(
        "tag",
        "One keyword",
        "See its best candidates, and click out the wrong ones.",
        keyword,
        common,
      ),
      card(
        "folder",
        "A folder or a selection",
        "Give one hint, and accept keywords for all.",
        folderSelect(null, "Choose a folder", (folder) => go("bulk", { folder }), signal),
        h("p", "Or ", h("a", { href: href("search") }, "select photos in a search"), "."),
      ),
    ),
    h("section", h("h2", "Look-alikes"), stacks),
  );
}
