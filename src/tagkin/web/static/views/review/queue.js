// The order in which photos are reviewed: a search's results, or the untagged photos.

import { settled } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { changed } from "../../core/router.js";

const AHEAD = 60;
const STEPS_BETWEEN_ORDERS = 20;
// The next few are already loaded, so a new order starts after them.
const FIXED_AHEAD = 3;

export class Queue {
  ids = [];
  at = 0;
  #answered = new Set();
  #orderedAt = 0;

  constructor(params, signal) {
    this.isSearch = params.get("from") === "search";
    /** A search's results, and untagged photos in an `order`, are listed once and whole. */
    this.isWhole = this.isSearch || params.has("order");
    this.query = changed(params, { photo: null, from: null, hint: null, order: null });
    if (params.has("order"))
      this.query = changed(this.query, { tagged: false, sort: params.get("order") });
    this.signal = signal;
    if (Number(params.get("photo"))) this.ids.push(Number(params.get("photo")));
  }

  /** Undefined past the last photo. */
  get current() {
    return this.ids[this.at];
  }

  upcoming(count) {
    return this.ids.slice(this.at + 1, this.at + 1 + count);
  }

  moveTo(id) {
    if (!this.ids.includes(id)) this.ids.splice(this.at, 0, id);
    this.at = this.ids.indexOf(id);
  }

  markAnswered() {
    this.#answered.add(this.current);
  }

  /** Whether it is time to ask again, since each decision changes what would teach the most. */
  get isStale() {
    const isRunningOut = this.ids.length - this.at <= FIXED_AHEAD;
    return !this.isWhole && (isRunningOut || this.at - this.#orderedAt >= STEPS_BETWEEN_ORDERS);
  }

  async load() {
    this.#orderedAt = this.at;
    await settled();
    if (this.isWhole) {
      const { photos } = await get("search/ids", this.query, this.signal);
      const { current } = this;
      this.ids = photos;
      this.at = 0;
      if (current) this.moveTo(current);
      return;
    }
    const skipped = Math.max(0, this.at - this.#answered.size);
    const { photos } = await get(
      "review",
      changed(this.query, { limit: skipped + AHEAD }),
      this.signal,
    );
    this.ids = [...new Set([...this.ids.slice(0, this.at + 1 + FIXED_AHEAD), ...photos])];
  }
}
