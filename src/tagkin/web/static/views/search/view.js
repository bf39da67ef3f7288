// The library: a search box, a panel to browse by, and a timeline of what matches.
// It is built once and then only updated, so that no new list takes away typed text or the focus.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { debounced, on } from "../../core/events.js";
import { changed, href, note } from "../../core/router.js";
import { PhotoGrid } from "../../parts/photo-grid.js";
import { SearchBox } from "./box.js";
import { failure, listEnd } from "./ends.js";
import { watchForNews } from "./news.js";
import { Panel } from "./panel.js";
import { tileExtras } from "./result.js";
import { scrubber } from "./scrubber.js";
import { sectionsOf } from "./sections.js";
import { Summary } from "./summary.js";

// What was chosen for some words does not hold for others.
const OF_THE_WORDS = { lang: null, less_sure: null, top: null };

export async function searchView(params, signal) {
  const library = new Library(params, signal);
  await Promise.all([library.load({ startAt: history.state?.firstInSight }), library.panel.load()]);
  return library.element;
}

class Library {
  /** The reply for `params`; null if there was none. */
  listing = null;
  /** Resolves once the list on the screen is the one last asked for. */
  loaded = Promise.resolve();
  #loading;

  constructor(params, signal) {
    Object.assign(this, { params, signal });
    this.box = new SearchBox(this);
    this.panel = new Panel(this);
    this.summary = new Summary(this);
    this.end = h("div.list-end");
    this.photos = new PhotoGrid({
      head: h(
        "header",
        h("div.top", this.panel.opener, this.box.element, this.summary.saver),
        this.summary.element,
      ),
      foot: this.end,
      extras: tileExtras(this),
      signal,
    });
    const { grid } = this.photos;
    this.photos.element.append(scrubber(grid, this.photos.stacks), watchForNews(this));
    this.element = h("div.search", this.photos.element, this.panel.element);
    this.#drawFields();
    // So that Back returns to the same photos.
    const notePlace = () => {
      const firstInSight = this.photos.stacks.placeOf(grid.firstInSight);
      if (!signal.aborted) history.replaceState({ ...history.state, firstInSight }, "");
    };
    grid.element.addEventListener("scroll", debounced(notePlace, 150));
    on("undone", () => Promise.all([this.load({ isSameList: true }), this.panel.load()]), signal);
    on("reconnected", () => this.listing || this.load(), signal);
  }

  /** The search with these changes, and with what is typed but not entered. */
  asked(changes = {}) {
    const fields = Object.entries({ q: this.box.words, ...this.panel.typed });
    const isNew = ([name, text]) => text !== (this.params.get(name) ?? "").trim();
    const typed = Object.fromEntries(fields.filter(isNew));
    if (!("q" in typed)) return changed(this.params, { ...typed, ...changes });
    // A chip changes the text that was entered. What was typed after that is kept.
    const entered = this.params.get("q") ?? "";
    const isAdded = "q" in changes && typed.q.startsWith(entered);
    const q = isAdded ? (changes.q + typed.q.slice(entered.length)).trim() : typed.q;
    return changed(this.params, { ...OF_THE_WORDS, ...typed, ...changes, q });
  }

  /** With `isLonger`, the changes only extend or shorten the list, so the user keeps their place. */
  refine(changes, isLonger = false) {
    const isSameList = isLonger && String(this.asked()) === String(this.params);
    return this.open(this.asked(changes), { isSameList });
  }

  async showLessSure() {
    await this.refine({ less_sure: true }, true);
    const { grid, stacks } = this.photos;
    const { start, note } = stacks.sections.at(-1) ?? {};
    if (!note) return;
    grid.reveal(start);
    grid.focus(start);
  }

  /** Adds a value to a parameter that may have several, or takes it out. */
  toggled(name, value) {
    const values = this.params.getAll(name);
    return {
      [name]: values.includes(value) ? values.filter((v) => v !== value) : [...values, value],
    };
  }

  open(params, options) {
    if (href("search", params) !== href("search", this.params)) history.pushState(null, "");
    note("search", params);
    this.params = params;
    this.#drawFields();
    return this.load(options);
  }

  #drawFields() {
    this.box.draw();
    this.panel.drawFields();
  }

  request(signal = this.signal) {
    return get("library", this.params, signal);
  }

  load(options) {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const signal = AbortSignal.any([this.signal, this.#loading.signal]);
    this.photos.grid.sheet.ariaBusy = true;
    return (this.loaded = this.request(signal).then(
      (listing) => this.show(listing, options),
      (error) => {
        if (error.name === "ApiError") this.show(null, { error });
        else if (error.name !== "AbortError") throw error;
        else if (!this.signal.aborted) return this.loaded;
      },
    ));
  }

  show(listing, { error, ...options } = {}) {
    const hadKeys = this.element.querySelector(":focus-visible");
    this.listing = listing;
    this.photos.grid.sheet.ariaBusy = null;
    const sections = listing ? sectionsOf(listing) : [];
    this.photos.element.classList.toggle(
      "dated",
      sections.some((each) => each.year),
    );
    this.summary.draw();
    this.panel.draw();
    fill(this.end, listing ? listEnd(this) : failure(this, error));
    const areBurstsOpen = this.params.get("bursts") === "open";
    this.photos.show({ ids: [], ...listing, sections, areBurstsOpen }, options);
    this.photos.element.dispatchEvent(new Event("shown"));
    if (hadKeys && [document.body, this.photos.grid.sheet].includes(document.activeElement))
      this.focusList(options.isSameList ? undefined : 0);
  }

  /** Gives the keys to a photo, or to what stands in the photos' place. */
  focusList(index) {
    if (this.photos.stacks.total) this.photos.grid.focus(index);
    else this.end.querySelector("button")?.focus();
  }
}
