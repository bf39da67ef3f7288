// One photo in a grid.

import { h } from "../core/dom.js";
import { copiesCount } from "../core/words.js";
import { tileShape } from "./grid-layout.js";
import { icon } from "./icons.js";
import { thumbnail, unshowable } from "./images.js";

/** `face` is the link or button that holds the picture. The tile takes the picture's shape. */
export function tile(photo, face, ...overlays) {
  face.classList.add("face");
  const picture = photo.problem
    ? unshowable(photo.name)
    : thumbnail(photo.id, photo.title || photo.name);
  face.append(picture);
  const hasOwnBadge = overlays.some((overlay) => overlay?.matches?.(".unstack"));
  const copies =
    photo.copies > 0 && !hasOwnBadge && h("span.copy-count", `+${copiesCount(photo.copies)}`);
  const video =
    photo.video && h("span.video-mark", { role: "img", "aria-label": "Video" }, icon("play"));
  const element = h("div.tile", { "data-id": photo.id }, face, video, overlays, copies);
  const takeShape = () => {
    const shape = tileShape((100 * picture.naturalWidth) / picture.naturalHeight);
    element.style.setProperty("--own-shape", shape);
  };
  if (picture.naturalWidth) takeShape();
  else picture.addEventListener("load", takeShape);
  return element;
}

/** A tile that counts until it is clicked out, which puts it in `out`, a `Marks`. */
export function votingTile(photo, index, out, label) {
  const face = h("button", { onclick: (event) => out.toggle(photo.id, index, event.shiftKey) });
  const verdict = h("span.verdict", icon("check"), icon("close"));
  const element = tile(photo, face, verdict, label && h("span.score", label));
  element.classList.add("voting");
  return out.paint(element);
}
