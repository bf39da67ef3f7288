// The photos of a grid that are clicked out.

export class Marks {
  ids = new Set();
  #lastIndex = null;

  /** `allIds()` resolves to the grid's ids in order. `root` holds the tiles. */
  constructor(root, allIds, onChange) {
    Object.assign(this, { root, allIds, onChange });
  }

  /** With `isRange`, all photos since the last one clicked go the same way. */
  async toggle(id, index, isRange) {
    const [from, to] = [this.#lastIndex ?? index, index].sort((a, b) => a - b);
    const ids = isRange ? (await this.allIds()).slice(from, to + 1) : [id];
    const method = this.ids.has(id) ? "delete" : "add";
    for (const each of ids) this.ids[method](each);
    this.#lastIndex = index;
    this.set(this.ids);
  }

  set(ids) {
    this.ids = new Set(ids);
    for (const tile of this.root.querySelectorAll(".tile[data-id]")) this.paint(tile);
    this.onChange();
  }

  paint(tile) {
    const isMarked = this.ids.has(Number(tile.dataset.id));
    tile.classList.toggle("marked", isMarked);
    // A tile is pressed while it counts.
    tile.querySelector(".face").ariaPressed = !isMarked;
    return tile;
  }
}
