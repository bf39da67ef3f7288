// A grid of any number of photos, of which only the rows in sight exist.

import { h } from "../core/dom.js";

export const PAGE = 120;
const PAGES_KEPT = 12;
const TILE_WIDTH = 236;
const TILE_SHAPE = 0.74;
const SPARE_ROWS = 2;
// Browsers cap an element's height. Past this, a pixel of scrolling stands for several.
const TALLEST = 8_000_000;

export class Grid {
  element = h("div.grid", { role: "group", "aria-label": "Photos" });
  #sheet = this.element.appendChild(h("div.sheet"));
  #rows = new Map();
  #pages = new Map();
  #columns = 0;
  #rowHeight = 0;
  #isLoading = false;

  /** `load(offset)` gives a PAGE of items, and `tile(item, index)` an element for each. */
  constructor({ total, firstPage, load, tile, signal, startAt = 0 }) {
    Object.assign(this, { total, load, tile, firstInSight: startAt });
    this.#pages.set(0, firstPage);
    const observer = new ResizeObserver(() => this.#layOut());
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    this.element.addEventListener("scroll", () => this.#draw(), { passive: true });
    this.element.addEventListener("keydown", (event) => this.#move(event));
  }

  /** Shows another list. If it starts as the last one did, what is on screen stays. */
  update(total, firstPage, isSameStart) {
    this.total = total;
    this.#pages = new Map([[0, firstPage]]);
    if (!isSameStart) this.#clear();
    this.#layOut();
  }

  get #fullHeight() {
    return Math.ceil(this.total / this.#columns) * this.#rowHeight;
  }

  get #stretch() {
    const view = this.element.clientHeight;
    return this.#fullHeight > TALLEST ? (this.#fullHeight - view) / (TALLEST - view) : 1;
  }

  #clear() {
    this.#rows.clear();
    this.#sheet.replaceChildren();
  }

  #layOut() {
    const width = this.#sheet.clientWidth;
    if (!width) return;
    const columns = Math.max(2, Math.round(width / TILE_WIDTH));
    const rowHeight = Math.round((width / columns) * TILE_SHAPE);
    const hasChanged = columns !== this.#columns || rowHeight !== this.#rowHeight;
    if (columns !== this.#columns) this.#clear();
    [this.#columns, this.#rowHeight] = [columns, rowHeight];
    this.#sheet.style.setProperty("--row-height", `${rowHeight}px`);
    this.#sheet.style.height = `${Math.min(this.#fullHeight, TALLEST)}px`;
    if (hasChanged) this.#scrollToRow(Math.floor(this.firstInSight / columns));
    this.#draw();
  }

  #scrollToRow(row) {
    this.element.scrollTop = (row * this.#rowHeight) / this.#stretch;
  }

  #draw() {
    if (!this.#columns || !this.element.isConnected) return;
    const { scrollTop, clientHeight } = this.element;
    const top = scrollTop * this.#stretch;
    const first = Math.max(0, Math.floor(top / this.#rowHeight) - SPARE_ROWS);
    const end = Math.min(
      Math.ceil(this.total / this.#columns),
      Math.ceil((top + clientHeight) / this.#rowHeight) + SPARE_ROWS,
    );
    this.firstInSight = Math.round(top / this.#rowHeight) * this.#columns;
    for (const [number, row] of this.#rows) {
      if (number >= first && number < end) continue;
      row.remove();
      this.#rows.delete(number);
    }
    // From the bottom up, so that each new row has one to go before and Tab keeps its order.
    let below = null;
    for (let number = end - 1; number >= first; number--) {
      if (!this.#rows.has(number))
        this.#rows.set(number, this.#sheet.insertBefore(h("div.row"), below));
      below = this.#rows.get(number);
      below.style.top = `${number * this.#rowHeight - top + scrollTop}px`;
    }
    // Rows in sight come first, since their pictures load in this order.
    const numbers = Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
    const above = numbers.splice(0, first ? SPARE_ROWS : 0);
    for (const number of [...numbers, ...above]) this.#fillRow(number);
  }

  #fillRow(number) {
    const row = this.#rows.get(number);
    const start = number * this.#columns;
    const count = Math.min(this.#columns, this.total - start);
    row.classList.toggle("short", count < this.#columns);
    for (let index = start + row.childElementCount; index < start + count; index++) {
      const page = this.#pages.get(Math.floor(index / PAGE));
      if (!page) return void this.#loadPage(Math.floor(index / PAGE));
      // A list can shrink between two pages.
      const tile = page[index % PAGE] ? this.tile(page[index % PAGE], index) : h("div.tile.gone");
      tile.dataset.index = index;
      row.append(tile);
    }
  }

  // One at a time, so that dragging the scroll bar skips the pages that it passes.
  async #loadPage(number) {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      this.#pages.set(number, await this.load(number * PAGE));
    } finally {
      this.#isLoading = false;
    }
    if (this.#pages.size > PAGES_KEPT) this.#pages.delete(this.#pages.keys().next().value);
    this.#draw();
  }

  /** Moves the focus to a photo, by default the first in sight. */
  focus(index = this.firstInSight) {
    const face = this.#sheet.querySelector(`[data-index="${index}"] .face`);
    face?.focus({ preventScroll: true });
    face?.scrollIntoView({ block: "nearest" });
  }

  #move(event) {
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -this.#columns,
      ArrowDown: this.#columns,
    };
    const tile = event.target.closest(".tile");
    if (!tile || event.altKey || !steps[event.key]) return;
    event.preventDefault();
    this.focus(Number(tile.dataset.index) + steps[event.key]);
  }
}
