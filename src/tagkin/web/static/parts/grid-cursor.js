// The keyboard's place in a grid. It outlasts its tile, which scrolling takes out of the page.

import { bindKeys, PASS } from "../core/keys.js";
import { edgeOf } from "./grid-layout.js";

// For the selection bar, or what follows the last row.
const ROOM_BELOW = 84;

const middle = (tile) => tile.getBoundingClientRect().x + tile.offsetWidth / 2;

export class GridCursor {
  #index = 0;
  #tabStop = null;

  constructor(grid, signal) {
    this.grid = grid;
    const { sheet } = grid;
    sheet.addEventListener("focusin", ({ target }) => {
      const tile = target.closest("[data-index]");
      if (!tile) return;
      this.#index = Number(tile.dataset.index);
      this.#makeTabStop(tile);
    });
    sheet.addEventListener("keydown", (event) => {
      if (event.altKey || !this.#move(event)) return;
      event.preventDefault();
    });
    // These also work before the grid has the focus, unless something else has it.
    const unfocused = (work) => (event) =>
      event.target.matches("body, main") ? work(event) : PASS;
    const [enter, move] = [unfocused(() => this.moveTo()), unfocused((event) => this.#move(event))];
    const keys = { PageDown: move, PageUp: move, Home: move, End: move };
    bindKeys({ ...keys, ArrowDown: enter, ArrowRight: enter }, signal);
  }

  /** Its place, unless the user has scrolled away from that. */
  get #here() {
    const { grid } = this;
    const row = this.#index < grid.total && grid.rowOf(this.#index);
    const isInSight =
      row && row.top + row.height > grid.top && row.top < grid.top + grid.viewHeight;
    return isInSight ? this.#index : grid.firstInSight;
  }

  moveTo(index = this.#here) {
    const { grid } = this;
    const row = grid.rowOf(index);
    if (!row) return;
    this.#index = Math.max(0, Math.min(grid.total - 1, index));
    grid.sheet.focus({ preventScroll: true }); // Until its tile is drawn.
    const bottom = row.top + row.height + ROOM_BELOW;
    if (edgeOf(row) < grid.top) grid.top = edgeOf(row);
    else if (bottom > grid.top + grid.viewHeight)
      grid.top = Math.max(1, Math.min(row.top, bottom - grid.viewHeight));
    this.settle();
  }

  /** Before an element goes: keeps the focus in the grid, if it is in that. */
  park(element) {
    if (element.contains(document.activeElement)) this.grid.sheet.focus({ preventScroll: true });
  }

  /** After each drawing. The grid is one stop for Tab, and only that tile's buttons are others. */
  settle() {
    const { grid } = this;
    const tile = grid.tileAt(this.#index);
    if (document.activeElement === grid.sheet)
      tile?.querySelector(".face")?.focus({ preventScroll: true });
    if (!this.#tabStop?.contains(document.activeElement))
      this.#makeTabStop(grid.tileAt(this.#here));
  }

  #makeTabStop(tile) {
    if (tile === this.#tabStop) return;
    for (const each of [this.#tabStop, tile])
      each?.querySelectorAll("a, button").forEach((one) => (one.tabIndex = each === tile ? 0 : -1));
    this.#tabStop = tile;
  }

  /** The photo of another row that is nearest to straight above or below. */
  #across(from, row) {
    const { grid } = this;
    const indices = Array.from({ length: row.end - row.start }, (_, at) => row.start + at);
    const [tile, others] = [grid.tileAt(from), indices.map((index) => grid.tileAt(index))];
    if (!tile || !others[0])
      return Math.min(row.end - 1, row.start + from - grid.rowOf(from).start);
    const distances = others.map((other) => Math.abs(middle(other) - middle(tile)));
    return indices[distances.indexOf(Math.min(...distances))];
  }

  #page(from, direction) {
    const { grid } = this;
    const [row, by] = [grid.rowOf(from), direction * grid.viewHeight * 0.85];
    const other = grid.rowAt(row.top + row.height / 2 + by);
    const index = this.#across(from, other);
    grid.top += other.top - row.top;
    return index;
  }

  #move({ key, shiftKey }) {
    const { grid } = this;
    const from = this.#here;
    const row = grid.rowOf(from);
    const to =
      row &&
      {
        ArrowLeft: () => Math.max(0, from - 1),
        ArrowRight: () => Math.min(grid.total - 1, from + 1),
        ArrowUp: () => this.#across(from, grid.rowOf(row.start - 1)),
        ArrowDown: () => this.#across(from, grid.rowOf(row.end)),
        PageUp: () => this.#page(from, -1),
        PageDown: () => this.#page(from, 1),
        Home: () => 0,
        End: () => grid.total - 1,
      }[key]?.();
    if (to === undefined) return false;
    this.moveTo(to);
    grid.element.dispatchEvent(new CustomEvent("moved", { detail: { from, to, shiftKey } }));
    return true;
  }
}
