// A list of photos as tiles. A closed burst is one tile, and opened copies are tiles of their own.

import { lastWhere } from "./grid-layout.js";

export class Stacks {
  /** By its first photo, each burst that is not as `areBurstsOpen` says. */
  #toggled = new Set();
  /** By photo, the ids of its copies that are on show. */
  #copies = new Map();
  #areBurstsOpen = false;

  /** Each of `bursts` is `[start, count]` in `ids`, and each of `sections` has a `start` there. */
  set({ ids, shapes, sections = [], bursts = [], areBurstsOpen = false }, keepsOpen) {
    if (!keepsOpen || areBurstsOpen !== this.#areBurstsOpen) {
      this.#toggled.clear();
      this.#copies.clear();
    }
    this.#areBurstsOpen = areBurstsOpen;
    this.list = { ids, shapes, sections, bursts: new Map(bursts) };
    this.#build();
  }

  #build() {
    const { ids, shapes, sections, bursts } = this.list;
    // `photos` has what the tiles stand for, and `starts` where in it each tile's photos begin.
    const [photos, starts, tileShapes, places] = [[], [], [], []];
    this.bursts = new Map();
    this.originals = new Map();
    let hiddenUntil = 0;
    ids.forEach((id, at) => {
      if (bursts.has(at)) {
        const isOpen = this.#toggled.has(id) !== this.#areBurstsOpen;
        const burst = { first: id, count: bursts.get(at), isOpen };
        for (const each of ids.slice(at, at + burst.count)) this.bursts.set(each, burst);
        if (!isOpen) hiddenUntil = at + burst.count;
      }
      const isHidden = at < hiddenUntil && !bursts.has(at);
      const add = (photo) => {
        if (!isHidden) {
          starts.push(photos.length);
          tileShapes.push(shapes?.[at]);
          places.push(at);
        }
        photos.push(photo);
      };
      add(id);
      if (at < hiddenUntil || !this.#copies.has(id)) return;
      for (const copy of this.#copies.get(id)) {
        this.originals.set(copy, id);
        add(copy);
      }
    });
    const tileOf = (start) => (start ? lastWhere(places, (place) => place < start) + 1 : 0);
    this.sections = sections.map((section, at) => ({
      ...section,
      start: tileOf(section.start),
      end: at + 1 < sections.length ? tileOf(sections[at + 1].start) : starts.length,
    }));
    Object.assign(this, { photos, starts, places, shapes: shapes && tileShapes });
  }

  get total() {
    return this.starts.length;
  }

  /** The photo that a tile shows. */
  shown(index) {
    return this.photos[this.starts[index]];
  }

  /** The photos that the tiles from `start` up to `end` stand for. */
  photosOf(start, end = start + 1) {
    return this.photos.slice(this.starts[start] ?? Infinity, this.starts[end]);
  }

  /** Where in the list a tile's photo is. That stays the same whichever stacks are open. */
  placeOf(index) {
    return this.places[index] ?? 0;
  }

  /** The tile that stands for a photo, or -1. */
  indexOf(id) {
    const at = this.photos.indexOf(id);
    return at < 0 ? -1 : lastWhere(this.starts, (start) => start <= at);
  }

  areCopiesOpen(id) {
    return this.#copies.has(id);
  }

  toggleBurst({ first }) {
    if (!this.#toggled.delete(first)) this.#toggled.add(first);
    this.#build();
  }

  /** With no `copies`, it closes them. One that has its own place in the list stays there. */
  showCopies(id, copies) {
    if (!copies) this.#copies.delete(id);
    else
      this.#copies.set(
        id,
        copies.filter((copy) => !this.photos.includes(copy)),
      );
    this.#build();
  }
}
