// A file in a list: its photo, its whole name and folder, and what there is to say of it.

import { h } from "../core/dom.js";
import { href } from "../core/router.js";
import { baseName, folderName } from "../core/words.js";
import { status } from "../core/status.js";
import { thumbnail, unshowable } from "./images.js";

export function fileRow(photo, path, kind, ...difference) {
  const link = { href: href("review", { photo }), "aria-label": `Review ${baseName(path)}` };
  return h(
    "li.change",
    photo ? h("a.picture", link, thumbnail(photo)) : h("span.picture", unshowable()),
    h(
      "div.target",
      h("bdi.name", baseName(path)),
      h("small", h("bdi", { title: path }, folderName(path, status.folders)), kind && ` · ${kind}`),
    ),
    h("div.difference", difference),
  );
}
