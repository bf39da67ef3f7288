// What the viewer shows of a photo: ever sharper pictures, a video, or why there is none.

import { get, link } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { inPageWords } from "../../core/messages.js";
import { icon } from "../../parts/icons.js";
import { imageLink, unshowable } from "../../parts/images.js";
import { Zoom } from "./zoom.js";

const SIZES = ["small", "large", "full"];
// Photos that pass faster than this get no large picture, which the server would have to make.
const GLANCE_MILLISECONDS = 150;
const OUT_OF_REACH = "Only its thumbnail: the file has moved, or its drive is not plugged in.";
const UNPLAYABLE = "This browser cannot play this video. Its path is under Details.";

export class Picture {
  #sheet = h("div.print");
  #note = h("div.over");
  #photo = null;
  #asked = new Map();
  #sharpest = -1;
  #longSide = 0;
  #shownAt = -Infinity;

  /** `onZoom(percent)` is called whenever the scale changes. */
  constructor(onZoom) {
    this.element = h("div.canvas", this.#sheet, this.#note);
    this.zoom = new Zoom(this.element, this.#sheet, (scale) => {
      onZoom(Math.round(scale * 100));
      this.#sharpen(scale);
    });
  }

  /** `onShown` is called once the large picture has come, when the network is free again. */
  show(photo, onShown) {
    const last = this.#sheet.querySelector("img");
    this.clear(last);
    last?.classList.add("stale");
    last?.removeAttribute("data-size");
    last?.setAttribute("alt", "");
    this.#photo = photo;
    this.onShown = onShown;
    if (photo.problem) this.fail(`This file cannot be shown: ${inPageWords(photo.problem)}.`);
    else if (!photo.reachable) this.#showStill(h("p.remark", OUT_OF_REACH));
    else if (photo.video && photo.facts.media?.[0] === "video") this.#showVideo();
    else this.#showStill(photo.video && this.#clipButton());
  }

  clear(kept) {
    // Either would go on loading, and keep a connection from the next photo.
    for (const image of this.#asked.values()) if (!image.complete) image.removeAttribute("src");
    const video = this.element.querySelector("video");
    video?.removeAttribute("src");
    video?.load();
    video?.remove();
    [this.#photo, this.#asked, this.#sharpest] = [null, new Map(), -1];
    this.zoom.resize(null);
    fill(this.#sheet, kept);
    fill(this.#note);
  }

  fail(message, retry) {
    this.clear();
    const again = retry && h("button", { onclick: retry }, "Try again");
    fill(this.#note, h("div.failure", { role: "alert" }, unshowable(message), again));
  }

  retry() {
    this.#note.querySelector(".failure button")?.click();
  }

  /** Has the browser fetch the photos that are likely to come next. */
  prepare(photos) {
    this.prepared = photos.map(({ id }) => h("img", { src: imageLink(id, "large") }));
  }

  togglePlaying() {
    const video = this.element.querySelector("video[controls]");
    if (!video) this.#note.querySelector(".clip")?.click();
    else if (video.paused) video.play().catch(() => {});
    else video.pause();
  }

  get #label() {
    return this.#photo.title || this.#photo.caption || this.#photo.name;
  }

  #showStill(note) {
    fill(this.#note, note);
    this.#load("small");
    const asked = this.#asked;
    const wait = performance.now() - this.#shownAt < GLANCE_MILLISECONDS ? GLANCE_MILLISECONDS : 0;
    this.#shownAt = performance.now();
    setTimeout(() => asked === this.#asked && this.#load("large"), wait);
  }

  #load(size) {
    if (this.#asked.has(size)) return;
    const [photo, asked] = [this.#photo, this.#asked];
    const image = h("img", { alt: this.#label, draggable: "false", src: imageLink(photo.id, size) });
    asked.set(size, image);
    image.decode().then(
      () => asked === this.#asked && this.#place(image, size),
      () => asked === this.#asked && size !== "small" && this.#explain(size),
    );
  }

  #place(image, size) {
    if (SIZES.indexOf(size) < this.#sharpest) return;
    this.#sharpest = SIZES.indexOf(size);
    image.dataset.size = size;
    this.#sheet.querySelector("img")?.remove();
    this.#sheet.prepend(image);
    const own = [image.naturalWidth, image.naturalHeight];
    // A RAW file may state another size than it develops to, so the full picture has the last word.
    const stated = size === "full" ? [] : (this.#photo.facts.size?.[0].split("x").map(Number) ?? []);
    this.#longSide = Math.max(...own, ...stated.filter(Boolean));
    this.zoom.resize(own.map((side) => (side * this.#longSide) / Math.max(...own)));
    if (size === "large") this.onShown();
  }

  /** Asks for the full picture once the screen has room for more than the large one holds. */
  #sharpen(scale) {
    if (SIZES[this.#sharpest] !== "large" || !this.zoom.isZoomed) return;
    const { naturalWidth, naturalHeight } = this.#asked.get("large");
    if (Math.min(1, scale) * this.#longSide > Math.max(naturalWidth, naturalHeight)) this.#load("full");
  }

  /** An image does not say why it failed, but the same request does. */
  async #explain(size) {
    const [photo, asked] = [this.#photo, this.#asked];
    const message = await get(`photos/${photo.id}/image`, { size }).then(
      () => "This picture could not be loaded.",
      (error) => error.message,
    );
    if (asked !== this.#asked) return;
    if (size === "full") fill(this.#note, h("p.remark", `Not at full resolution. ${message}`));
    else this.fail(message, () => this.show(photo, this.onShown));
  }

  /** `onFailure` is also for a video of which the browser knows only the sound. */
  #video(attributes, onFailure) {
    const fail = () => video.isConnected && (video.remove(), onFailure());
    const video = h("video", {
      src: link(`photos/${this.#photo.id}/video`),
      "aria-label": this.#label,
      autoplay: true,
      playsinline: true,
      onerror: fail,
      onloadedmetadata: () => video.videoWidth || fail(),
      ...attributes,
    });
    return video;
  }

  #showVideo() {
    fill(this.#sheet);
    const attributes = { controls: true, poster: imageLink(this.#photo.id) };
    this.element.append(this.#video(attributes, () => this.#showStill(h("p.remark", UNPLAYABLE))));
    this.onShown();
  }

  #clipButton() {
    const play = () => {
      if (this.#sheet.querySelector("video")) return this.#sheet.querySelector("video").remove();
      const onended = ({ target }) => target.remove();
      this.#sheet.append(this.#video({ onended }, () => fill(this.#note, h("p.remark", UNPLAYABLE))));
    };
    return h("button.clip", { onclick: play }, icon("live"), "Play the clip");
  }
}
