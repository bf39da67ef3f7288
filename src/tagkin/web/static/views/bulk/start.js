// The ways into bulk keywording.

import { get } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { go, href } from "../../core/router.js";
import { withProgress } from "../../core/status.js";
import { counted, keywordLabel } from "../../core/words.js";
import { folderSelect } from "../../parts/folder-select.js";
import { icon } from "../../parts/icons.js";
import { thumbnail } from "../../parts/images.js";
import { keywordInput } from "../../parts/keyword-input.js";
import { editTogether } from "../desk/selection-bar.js";

const COMMON_KEYWORDS = 10;

const card = (iconName, title, text, ...controls) =>
  h("section.card", h("h2", icon(iconName), title), h("p", text), controls);

function group(ids) {
  const onclick = () => editTogether(ids);
  const pictures = ids.slice(0, 3).map((id) => thumbnail(id));
  return h("button.look-alike", { onclick }, h("span.pictures", pictures), counted(ids.length, "photo"));
}

export function startView(signal) {
  const common = h("div.chips");
  const alike = h("section.look-alikes");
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

  function showAlike({ groups, total }) {
    const some = `The ${groups.length} of ${counted(total, "group")} with most untagged photos`;
    const heading = total > groups.length ? some : counted(total, "group");
    if (!total) return fill(alike, h("p.note", "No photos look nearly the same."));
    fill(alike, h("h2", `Look-alikes: ${heading.toLowerCase()}`), h("div", groups.map(group)));
  }

  async function findAlike() {
    fill(alike, h("p.note.waiting", "Comparing photos…"));
    try {
      const found = await withProgress(get("look-alikes", {}, signal));
      // So that Back from a group returns to them.
      history.replaceState({ ...history.state, alike: found }, "");
      showAlike(found);
    } catch (error) {
      fill(alike);
      throw error;
    }
  }
  if (history.state?.alike) showAlike(history.state.alike);

  return h(
    "div.page",
    h("header", h("p.heading", "Keyword many photos at once")),
    h(
      "div.cards",
      card(
        "tag",
        "One keyword",
        "See its best candidates, and say which are right.",
        keyword,
        common,
      ),
      card(
        "folder",
        "A folder or a selection",
        "Edit the keywords, titles and captions of them all.",
        folderSelect(null, "Choose a folder", (folder) => go("bulk", { folder }), signal),
        h("p", "Or ", h("a", { href: href("search") }, "select photos in the library"), "."),
      ),
      card(
        "stack",
        "Look-alikes",
        "Keyword bursts and near copies together. In a large collection the first look takes a while.",
        h("button", { onclick: busy(findAlike) }, "Find look-alikes"),
      ),
    ),
    alike,
  );
}
