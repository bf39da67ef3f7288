// The photos that are selected among a grid's tiles.

export class Selection {
  #ids = new Set();
  #lastIndex = null;
  /** While Shift and the arrows are at it: `{ start, before }`. */
  #stretching = null;

  /** `stacks` says which photos each tile stands for. */
  constructor(stacks, onChange) {
    Object.assign(this, { stacks, onChange });
  }

  get size() {
    return this.#ids.size;
  }

  inOrder() {
    return this.size ? this.stacks.photos.filter((id) => this.#ids.has(id)) : [];
  }

  hasAll(start, end) {
    return this.size > 0 && this.stacks.photosOf(start, end).every((id) => this.#ids.has(id));
  }

  hasAny(index) {
    return this.stacks.photosOf(index).some((id) => this.#ids.has(id));
  }

  setRange(start, end, isSelected) {
    for (const id of this.stacks.photosOf(start, end)) this.#ids[isSelected ? "add" : "delete"](id);
    this.onChange();
  }

  /** With `isRange`, all tiles since the last one clicked go the same way. */
  toggle(index, isRange) {
    const other = isRange ? (this.#lastIndex ?? index) : index;
    [this.#lastIndex, this.#stretching] = [index, null];
    const isSelected = !this.hasAll(index, index + 1);
    this.setRange(Math.min(index, other), Math.max(index, other) + 1, isSelected);
  }

  /** Selects from where the stretch began up to `to`, so that going back takes tiles out again. */
  stretch(from, to) {
    const { start, before } = (this.#stretching ??= { start: from, before: this.#ids });
    [this.#ids, this.#lastIndex] = [new Set(before), to];
    this.setRange(Math.min(start, to), Math.max(start, to) + 1, true);
  }

  endStretch() {
    this.#stretching = null;
  }

  /** After the tiles have changed: what has no tile is not selected. */
  keepShown() {
    this.#replace(this.inOrder());
  }

  clear() {
    this.#replace([]);
  }

  #replace(ids) {
    [this.#ids, this.#lastIndex, this.#stretching] = [new Set(ids), null, null];
    this.onChange();
  }
}
