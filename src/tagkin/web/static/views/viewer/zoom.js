// Where a picture lies in its frame, and how large.

// Neither a tiny picture nor a detail is enlarged further than this, in CSS pixels for each of its own.
const LARGEST_FIT = 4;
const LARGEST = 3;

const clamped = (value, least, most) => Math.min(most, Math.max(least, value));

export class Zoom {
  #size = null;
  #factor = 1;
  /** From the frame's centre to the picture's. */
  #offset = [0, 0];

  /** `onChange(scale)` gets the screen pixels for each of the photo's. */
  constructor(frame, sheet, onChange) {
    Object.assign(this, { frame, sheet, onChange });
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  get isZoomed() {
    return this.#factor > 1;
  }

  /** The photo's own width and height, or null for what cannot be zoomed. */
  resize(size) {
    this.#size = size;
    if (!size) this.#factor = 1;
    this.#draw();
  }

  fit() {
    this.by(0);
  }

  /** Keeps the point of the window at `[x, y]` in its place, or else the middle. */
  by(ratio, point) {
    if (!this.#size) return;
    const most = Math.max(2, LARGEST / this.#fitting);
    const factor = clamped(this.#factor * ratio, 1, most);
    const { x, y, width, height } = this.frame.getBoundingClientRect();
    const anchor = point ? [point[0] - x - width / 2, point[1] - y - height / 2] : [0, 0];
    this.#offset = this.#offset.map((at, i) => anchor[i] + ((at - anchor[i]) * factor) / this.#factor);
    this.#factor = factor < 1.001 ? 1 : factor;
    this.#draw();
  }

  /** Between the whole picture and its actual size; twice as large if those are about the same. */
  toggle(point) {
    if (!this.#size || this.isZoomed) return this.fit();
    const actual = 1 / devicePixelRatio / this.#fitting;
    this.by(actual > 1.2 ? actual : 2, point);
  }

  pan(x, y) {
    this.#offset = [this.#offset[0] + x, this.#offset[1] + y];
    this.#draw();
  }

  get #room() {
    return [this.frame.clientWidth, this.frame.clientHeight];
  }

  get #fitting() {
    return Math.min(LARGEST_FIT, ...this.#room.map((side, i) => side / this.#size[i]));
  }

  #draw() {
    this.frame.classList.toggle("zoomed", this.isZoomed);
    if (!this.#size || !this.frame.isConnected) return;
    const scale = this.#fitting * this.#factor;
    const shown = this.#size.map((side) => side * scale);
    const spare = this.#room.map((side, i) => Math.max(0, shown[i] - side) / 2);
    this.#offset = this.#offset.map((at, i) => clamped(at, -spare[i], spare[i]));
    const [left, top] = this.#room.map((side, i) => Math.round((side - shown[i]) / 2 + this.#offset[i]));
    Object.assign(this.sheet.style, {
      width: `${shown[0]}px`,
      height: `${shown[1]}px`,
      translate: `${left}px ${top}px`,
    });
    this.onChange(scale * devicePixelRatio);
  }
}
