// The large photo, and the strip of those before and after it.

import { link } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { iconButton } from "../../parts/buttons.js";
import { imageLink, thumbnail, unshowable } from "../../parts/images.js";

const BEFORE = 3;
const AFTER = 9;

export function stage(heading, { onStep, onChoose, onEnlarge }) {
  const frame = h("div.frame", { onclick: ({ target }) => target.matches("img") && onEnlarge() });
  const strip = h("div.filmstrip", { role: "group", "aria-label": "Neighbouring photos" });
  const element = h(
    "section.stage",
    { "aria-label": "Photo" },
    heading,
    h(
      "div.easel",
      frame,
      iconButton("left", "Previous photo", () => onStep(-1)),
      iconButton("right", "Next photo", () => onStep(1)),
    ),
    strip,
  );
  let frames = new Map();

  /** The small picture stands in until the large one has come. */
  function showPhoto(photo, loadImage) {
    frame.dataset.id = photo.id;
    if (photo.problem)
      return fill(frame, unshowable(`This file cannot be shown: ${photo.problem}.`));
    if (photo.video) return showVideo(photo, loadImage);
    const image = loadImage();
    image.alt = photo.title || photo.caption || photo.name;
    const show = () => {
      if (frame.dataset.id !== String(photo.id)) return;
      image.style.setProperty("--width", `${image.naturalWidth}px`);
      image.style.setProperty("--height", `${image.naturalHeight}px`);
      fill(
        frame,
        image.naturalWidth
          ? image
          : unshowable("This file cannot be read. Is its drive plugged in?"),
      );
    };
    if (image.complete) return show();
    image.onload = image.onerror = show;
    fill(frame, h("img", { alt: "", src: imageLink(photo.id) }));
  }

  /** Where the browser cannot play it, its picture stays. */
  function showVideo(photo, loadImage) {
    if (frame.querySelector("video")?.dataset.id === String(photo.id)) return;
    const isShown = () => frame.dataset.id === String(photo.id);
    const video = h("video", {
      src: link(`photos/${photo.id}/video`),
      poster: imageLink(photo.id, "large"),
      controls: true,
      "data-id": photo.id,
      "aria-label": photo.title || photo.caption || photo.name,
      onerror: () => isShown() && showPhoto({ ...photo, video: false }, loadImage),
      onloadedmetadata: () => video.videoWidth || video.dispatchEvent(new Event("error")),
    });
    fill(frame, video);
  }

  function showStrip({ ids, at }) {
    const start = Math.max(0, at - BEFORE);
    const button = (id) =>
      h("button", { tabindex: -1, onclick: () => onChoose(id) }, thumbnail(id));
    frames = new Map(
      ids.slice(start, at + 1 + AFTER).map((id) => [id, frames.get(id) ?? button(id)]),
    );
    [...frames.values()].forEach((each, index) => {
      each.ariaLabel = `Photo ${start + index + 1}`;
      each.ariaCurrent = start + index === at ? "true" : null;
    });
    fill(strip, [...frames.values()]);
  }

  function showInstead(content) {
    delete frame.dataset.id;
    fill(frame, content);
  }

  return { element, showPhoto, showStrip, showInstead };
}
