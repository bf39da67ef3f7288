// The viewer: one photo over the whole page, to look at and to read about. It changes nothing.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { emit, on } from "../../core/events.js";
import { bindKeys, PASS } from "../../core/keys.js";
import { addressed, changed, coverView, go, noteCover } from "../../core/router.js";
import { number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { showHelp } from "../../parts/help.js";
import { icon } from "../../parts/icons.js";
import { details } from "./details.js";
import { watchGestures } from "./gestures.js";
import { Picture } from "./picture.js";

// How many neighbours on each side outlast a reload. Browsers limit what history may hold.
const REMEMBERED = 2000;
const ZOOM_STEP = 1.5;
const PAN_STEP = 120;

/** From a search, tagging goes on through its results. */
function tagInReview(photo) {
  const isSearch = /^(#\/search\b|#?\/?$)/.test(location.hash);
  go("review", isSearch ? changed(addressed(), { photo, from: "search" }) : { photo });
}

/**
 * Shows `ids[index]`. `onclose(index)` is called when the user is back in the view beneath.
 * `ontag(id)` replaces the way on to tagging; null takes it away.
 */
export function openViewer(ids, index, { onclose, ontag = tagInReview } = {}) {
  new Viewer(ids, { onclose, ontag }).open(index);
}

/** After Forward or a reload, from what `noteCover` was given. The view is told the last photo. */
export const reopenViewer = ({ ids, index }) =>
  openViewer(ids, index, { onclose: (at) => emit("viewed", ids[at]) });

class Viewer {
  #photos = new Map();
  #isLeaving = false;

  constructor(ids, { onclose, ontag }) {
    Object.assign(this, { ids, onclose, ontag });
    this.picture = new Picture((percent) => fill(this.level, `${percent}%`));
    const { zoom } = this.picture;
    this.name = h("bdi.name");
    this.position = h("span.position");
    this.level = h("button.quiet.level", { title: "Whole or actual size", onclick: () => zoom.toggle() });
    this.previous = iconButton("left", "Previous photo", () => this.step(-1));
    this.next = iconButton("right", "Next photo", () => this.step(1));
    this.infoButton = iconButton("info", "Details", () => this.toggleDetails());
    this.panel = h("aside.details", { "aria-label": "Details", tabindex: 0 });
    this.stage = h(
      "div.screen",
      { tabindex: -1, autofocus: true },
      h(
        "header",
        iconButton("back", "Close the viewer", () => this.leave()),
        h("p", { "aria-live": "polite" }, this.name, this.position),
        h(
          "div.zoom-tools",
          iconButton("zoomOut", "Zoom out", () => zoom.by(1 / ZOOM_STEP)),
          this.level,
          iconButton("zoomIn", "Zoom in", () => zoom.by(ZOOM_STEP)),
        ),
        iconButton("similar", "More like this", () => this.findSimilar()),
        this.infoButton,
        ontag && h("button.tag", { title: "Tag this photo (T)", onclick: () => this.tag() }, icon("tag"), "Tag"),
      ),
      h("div.middle", this.picture.element, this.previous, this.next),
    );
    this.dialog = h(
      "dialog.lightbox",
      { "aria-label": "Viewer", onclose: () => this.leave() },
      this.stage,
      this.panel,
    );
    watchGestures(this.picture.element, zoom, {
      onSwipe: (by) => this.step(by),
      onTouch: () => this.stage.classList.toggle("bare"),
    });
  }

  open(index) {
    const closing = new AbortController();
    bindKeys(this.#shortcuts(), closing.signal, { within: this.dialog });
    on("reconnected", () => this.picture.retry(), closing.signal);
    coverView((viewStays) => {
      closing.abort();
      this.#isLeaving = true;
      this.picture.clear();
      this.dialog.close();
      this.dialog.remove();
      if (viewStays) this.onclose?.(this.index);
    });
    const isWide = matchMedia("(min-width: 900px)").matches;
    this.#showDetails(isWide && localStorage.getItem("details") !== "closed");
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.moveTo(index);
  }

  leave() {
    if (!this.#isLeaving) history.back();
    this.#isLeaving = true;
  }

  step(by) {
    this.moveTo(this.index + by);
  }

  moveTo(index) {
    if (index < 0 || index >= this.ids.length || this.#isLeaving) return;
    this.index = index;
    for (const [button, isEnd] of [
      [this.previous, index === 0],
      [this.next, index === this.ids.length - 1],
    ]) {
      if (isEnd && document.activeElement === button) this.stage.focus();
      button.hidden = isEnd;
    }
    fill(this.position, this.ids.length > 1 && `${number(index + 1)} of ${number(this.ids.length)}`);
    this.show(this.ids[index]);
    this.#noteSoon();
  }

  /** Also a copy of the photo at `index`, which is not in the list itself. */
  async show(id) {
    this.id = id;
    const isCurrent = () => this.id === id && !this.#isLeaving;
    try {
      const photo = await this.#photo(id);
      if (!isCurrent()) return;
      fill(this.name, photo.name);
      this.picture.show(photo, () => this.#prepareNeighbours());
      this.#fillPanel(details(photo, (copy) => this.show(copy)));
    } catch (error) {
      if (!isCurrent()) return;
      fill(this.name);
      this.#fillPanel();
      this.picture.fail(error.message, () => this.show(id));
    }
  }

  tag() {
    this.ontag?.(this.id);
  }

  findSimilar() {
    go("search", { like: this.id });
  }

  toggleDetails() {
    this.#showDetails(this.panel.hidden);
    localStorage.setItem("details", this.panel.hidden ? "closed" : "open");
  }

  #showDetails(isShown) {
    if (this.panel.contains(document.activeElement)) this.stage.focus();
    this.panel.hidden = !isShown;
    this.infoButton.ariaExpanded = isShown;
  }

  #fillPanel(content) {
    if (this.panel.contains(document.activeElement)) this.panel.focus();
    fill(this.panel, content);
  }

  #photo(id) {
    if (!this.#photos.has(id)) {
      const request = get(`photos/${id}`);
      request.catch(() => this.#photos.delete(id));
      this.#photos.set(id, request);
    }
    return this.#photos.get(id);
  }

  async #prepareNeighbours() {
    const near = [this.ids[this.index + 1], this.ids[this.index - 1]].filter(Boolean);
    // What fails here is shown when its turn comes.
    const photos = await Promise.all(near.map((id) => this.#photo(id).catch(() => null)));
    this.picture.prepare(photos.filter((photo) => photo && !photo.problem));
  }

  /** Browsers refuse to rewrite history as fast as a held key repeats. */
  #noteSoon() {
    const write = () => {
      const start = Math.max(0, this.index - REMEMBERED);
      const ids = this.ids.slice(start, this.index + REMEMBERED);
      if (!this.#isLeaving) noteCover({ ids, index: this.index - start });
    };
    const isQuiet = !this.noting;
    clearTimeout(this.noting);
    if (isQuiet) write();
    this.noting = setTimeout(() => {
      this.noting = null;
      if (!isQuiet) write();
    }, 250);
  }

  #shortcuts() {
    const { zoom } = this.picture;
    // The panel scrolls by these keys, and a video seeks.
    const outside = (selector, work) => (event) => (event.target.closest(selector) ? PASS : work());
    const pan = (x, y) => zoom.pan(x * PAN_STEP, y * PAN_STEP);
    const across = (by) => outside("video", () => (zoom.isZoomed ? pan(-by, 0) : this.step(by)));
    return {
      ArrowLeft: across(-1),
      ArrowRight: across(1),
      ArrowUp: outside("aside, video", () => pan(0, 1)),
      ArrowDown: outside("aside, video", () => pan(0, -1)),
      PageUp: outside("aside", () => this.step(-1)),
      PageDown: outside("aside", () => this.step(1)),
      Home: outside("aside", () => this.moveTo(0)),
      End: outside("aside", () => this.moveTo(this.ids.length - 1)),
      " ": outside("aside, video", () => this.picture.togglePlaying()),
      "+": () => zoom.by(ZOOM_STEP),
      "=": () => zoom.by(ZOOM_STEP),
      "-": () => zoom.by(1 / ZOOM_STEP),
      z: () => zoom.toggle(),
      i: () => this.toggleDetails(),
      m: () => this.findSimilar(),
      t: () => this.tag(),
      "?": showHelp,
      Escape: () => (zoom.isZoomed ? zoom.fit() : this.leave()),
    };
  }
}
