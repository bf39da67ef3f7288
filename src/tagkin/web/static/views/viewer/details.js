// The viewer's panel: all that is known of a photo, as text that can be selected or searched by.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { href } from "../../core/router.js";
import { capitalised, counted, keywordLabel, leaf } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { factValue, sortedFacts } from "./facts.js";

export function details(photo, onOpenCopy) {
  const facts = sortedFacts(photo.facts).map(([name, label, values]) => [
    h("dt", label),
    values.map((value) => {
      const { text, filter } = factValue(name, value);
      return h("dd", filter ? searchLink("a", { fact: `${name}=${filter}` }, text) : h("bdi", text));
    }),
  ]);
  const keywords = photo.keywords.map((keyword) =>
    h("li", searchLink("a.chip", { keyword }, keywordLabel(keyword))),
  );
  return [
    (photo.title || photo.caption) &&
      h(
        "section",
        photo.title && h("h2.title", { dir: "auto" }, photo.title),
        photo.caption && h("p.caption", { dir: "auto" }, photo.caption),
      ),
    photo.conflicts.length > 0 && conflictNote(photo.conflicts),
    section("Keywords", keywords.length ? h("ul.chips", keywords) : h("p.note", "None yet")),
    section("Facts", h("dl", photo.category && [h("dt", "Category"), h("dd", h("bdi", photo.category))], facts)),
    section(
      photo.files.length > 1 ? "Files" : "File",
      photo.files.map(pathRow),
      searchLink("a", { folder: photo.folder }, "Show this folder"),
    ),
    photo.copies > 0 && copyList(photo, onOpenCopy),
  ];
}

const section = (title, ...content) => h("section", h("h3", title), content);

/** A drag over it selects its text, and then is no click. */
function searchLink(selector, values, text) {
  const onclick = (event) => {
    const selection = getSelection();
    const isDrag = !selection.isCollapsed && selection.containsNode(event.currentTarget, true);
    if (event.detail && isDrag) event.preventDefault();
  };
  return h(selector, { href: href("search", values), draggable: "false", dir: "auto", onclick }, text);
}

function conflictNote(conflicts) {
  const fields = conflicts.map(({ field }) => field).join(" and ");
  return h(
    "p.advice",
    `${capitalised(fields)}: the file says otherwise. `,
    h("a", { href: href("changes") }, "Settle the conflict"),
  );
}

/** So that a path's lines end after its slashes. */
const breakable = (path) => path.split(/(?<=[\\/])/).map((part) => [part, h("wbr")]);

function pathRow(path) {
  const text = h("p.path", breakable(path));
  const said = h("small", { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(path);
      fill(said, "Copied");
    } catch {
      // Over plain HTTP from another device there is no clipboard.
      getSelection().selectAllChildren(text);
      fill(said, "Selected, for you to copy");
    }
  }
  return h("div.file", text, iconButton("copy", "Copy the path", copy), said);
}

function copyList(photo, onOpen) {
  const list = h("ul.other-copies");
  const row = (copy) =>
    h(
      "li",
      h("button.link.path", { onclick: () => onOpen(copy.id) }, h("span", breakable(copy.files[0]))),
      h("small", copy.keywords.map(leaf).join(", ") || "No keywords"),
    );
  get(`photos/${photo.id}/copies`).then(
    (copies) => fill(list, copies.map(row)),
    (error) => fill(list, h("li.note", error.message)),
  );
  return section(counted(photo.copies, "other copy", "other copies"), list);
}
