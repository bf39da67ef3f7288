// A grid of any number of photos, of which only the rows in sight exist.

import { h } from "../core/dom.js";
import { on } from "../core/events.js";
import { GridCursor } from "./grid-cursor.js";
import { edgeOf, lastWhere, layOut, tileShape } from "./grid-layout.js";
import { spareThumbnails } from "./images.js";

export const PAGE = 120;
const PAGES_KEPT = 12;
const SPARE_PIXELS = 300;
// Browsers cap an element's height. Past this, a pixel of scrolling stands for several.
const TALLEST = 8_000_000;

/** Its element gets the event "drawn" after each scroll or change, and "moved" from the keys. */
export class Grid {
  element = h("div.grid");
  sheet = h("div.sheet", { role: "group", "aria-label": "Photos", tabindex: -1 });
  layout = { rows: [], height: 0 };
  #cursor;
  #list;
  #drawn = new Map();
  #pages = new Map();
  #width = 0;
  #loading = null;
  #anchor;

  /**
   * `load(offset)` gives a PAGE of items, `tile(item, index)` an element for each, and
   * `heading(section)` one for each section. `head` and `foot` scroll with the photos.
   */
  constructor({ total = 0, firstPage, load, tile, heading, head, foot, signal, startAt }) {
    Object.assign(this, { load, tile, heading, head });
    this.element.append(...[head, this.sheet, foot].filter(Boolean));
    this.#cursor = new GridCursor(this, signal);
    const observer = new ResizeObserver(() => this.#resized());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    this.element.addEventListener("scroll", () => this.#draw(), { passive: true });
    on("reconnected", () => this.refresh(), signal);
    this.update(total, firstPage, { anchor: { index: startAt ?? 0 } });
  }

  /**
   * Shows another list. `shapes` are widths in hundredths of heights, and each of `sections` has
   * the index of its `start`. The photo at `anchor.index` comes `anchor.offset` below the top.
   */
  update(total, firstPage, { shapes, sections, anchor } = {}) {
    this.#anchor = anchor ?? this.anchor;
    this.total = total;
    this.#list = { total, shapes, sections };
    this.#pages = new Map(firstPage ? [[0, firstPage]] : []);
    this.#loading = null;
    this.#width = 0;
    this.#resized();
  }

  /** Where a photo is now, by default the first in sight. */
  anchorAt(index = this.firstInSight) {
    const row = this.rowOf(index);
    return row && this.element.scrollTop ? { index, offset: row.top - this.top } : { index: 0 };
  }

  get anchor() {
    return this.#anchor ?? this.anchorAt();
  }

  get firstInSight() {
    const { top } = this;
    const row = this.rowAt(top);
    if (!row) return 0;
    return top > row.top + row.height / 2 && row.end < this.total ? row.end : row.start;
  }

  /** How far down the whole list the view begins; below 0 while the head is scrolling away. */
  get top() {
    const scrolled = this.element.scrollTop - this.#lead;
    return scrolled > 0 ? scrolled * this.#stretch : scrolled;
  }

  set top(top) {
    this.element.scrollTop = top > 0 ? this.#lead + top / this.#stretch : 0;
    this.#draw();
  }

  /** How much of the element a head covers that stays in place. */
  get inset() {
    return this.head && getComputedStyle(this.head).position === "sticky"
      ? this.head.offsetHeight
      : 0;
  }

  get viewHeight() {
    return this.element.clientHeight - this.inset;
  }

  get #lead() {
    return this.sheet.offsetTop - this.inset;
  }

  get #stretch() {
    const { height } = this.layout;
    return height > TALLEST ? (height - this.viewHeight) / (TALLEST - this.viewHeight) : 1;
  }

  rowAt(top) {
    const { rows } = this.layout;
    return rows[lastWhere(rows, (row) => edgeOf(row) <= top)];
  }

  rowOf(index) {
    const { rows } = this.layout;
    return rows[lastWhere(rows, (row) => row.start <= index)];
  }

  tileAt(index) {
    return this.sheet.querySelector(`[data-index="${index}"]`);
  }

  /** Scrolls a photo's row to the middle, unless it is above that. */
  reveal(index) {
    this.top = Math.max(this.top, edgeOf(this.rowOf(index)) - this.viewHeight / 2);
  }

  /** Moves the focus to a photo, by default to where it last was if that is in sight. */
  focus(index) {
    this.#cursor.moveTo(index);
  }

  /** Reads the photos in sight again, and leaves them where they are. */
  async refresh() {
    const [list, kept] = [this.#list, new Map()];
    const ends = [...this.#drawn.keys()].flatMap((row) => [row.start, row.end - 1]);
    for (const number of new Set(ends.map((index) => Math.floor(index / PAGE))))
      kept.set(number, await this.load(number * PAGE));
    if (list !== this.#list) return;
    this.#pages = kept;
    this.#clear();
    this.#draw();
  }

  #clear() {
    this.#cursor.park(this.sheet);
    this.#drawn.clear();
    spareThumbnails(this.sheet);
    this.sheet.replaceChildren();
  }

  #resized() {
    const width = this.sheet.clientWidth;
    if (width && width !== this.#width) {
      const { index, offset } = this.anchor;
      [this.#width, this.#anchor] = [width, null];
      this.#clear();
      this.layout = layOut(this.#list, width);
      this.sheet.style.height = `${Math.min(this.layout.height, TALLEST)}px`;
      const row = this.rowOf(index);
      if (!row || (!index && offset === undefined)) this.top = 0;
      else this.top = offset === undefined ? edgeOf(row) : row.top - offset;
    } else this.#draw();
  }

  #draw() {
    if (!this.#width || !this.element.isConnected) return;
    const { top, viewHeight, layout } = this;
    const at = (y) => lastWhere(layout.rows, (row) => edgeOf(row) <= y);
    const [first, inSight] = [at(top - SPARE_PIXELS), at(top)];
    const rows = layout.rows.slice(first, at(top + viewHeight + SPARE_PIXELS) + 1);
    const shift = top > 0 ? top / this.#stretch - top : 0;
    for (const [row, element] of this.#drawn) {
      if (rows.includes(row)) continue;
      this.#cursor.park(element);
      spareThumbnails(element);
      element.remove();
      this.#drawn.delete(row);
    }
    // From the bottom up, so that each new row has one to go before.
    let below = null;
    for (const row of rows.toReversed()) {
      if (!this.#drawn.has(row))
        this.#drawn.set(row, this.sheet.insertBefore(emptyRow(row), below));
      below = this.#drawn.get(row);
      below.style.top = `${row.top + shift}px`;
    }
    // Rows in sight come first, since their pictures load in this order.
    const above = rows.splice(0, inSight - first);
    for (const row of [...rows, ...above]) this.#fillRow(row);
    this.#cursor.settle();
    this.element.dispatchEvent(new Event("drawn"));
  }

  #fillRow(row) {
    const element = this.#drawn.get(row);
    if (element.firstChild) return;
    const numbers = [row.start, row.end - 1].map((index) => Math.floor(index / PAGE));
    const lacking = numbers.find((number) => !this.#pages.has(number));
    if (lacking !== undefined) return void this.#loadPage(lacking);
    for (const { start, end, section } of row.runs) {
      const tiles = Array.from({ length: end - start }, (_, at) => this.#tile(start + at));
      element.append(h("div.run", section && this.heading(section), tiles));
    }
  }

  #tile(index) {
    const item = this.#pages.get(Math.floor(index / PAGE))[index % PAGE];
    // A list can shrink between two pages.
    const tile = item ? this.tile(item, index) : h("div.tile.gone");
    const shape = this.#list.shapes?.[index];
    if (shape) tile.style.setProperty("--shape", tileShape(shape));
    tile.dataset.index = index;
    tile.querySelectorAll("a, button").forEach((control) => (control.tabIndex = -1));
    return tile;
  }

  // One at a time, so that dragging the scroll bar skips the pages that it passes.
  async #loadPage(number) {
    if (this.#loading) return;
    const loading = (this.#loading = this.load(number * PAGE));
    try {
      const page = await loading;
      if (loading !== this.#loading) return;
      this.#pages.set(number, page);
    } finally {
      if (loading === this.#loading) this.#loading = null;
    }
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete(this.#pages.keys().next().value);
    this.#draw();
  }
}

const emptyRow = ({ height, isFull }) =>
  h(isFull ? "div.row" : "div.row.short", { "--row-height": `${height}px` });
