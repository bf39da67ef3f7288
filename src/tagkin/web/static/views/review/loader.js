// Fetches the coming photos ahead of time, so that moving on shows the next at once.

import { settled } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { imageLink } from "../../parts/images.js";

const IMAGES_KEPT = 6;
// After this long, another tab may well have changed a photo.
const GOOD_FOR = 5000;

const isOld = (ready) => performance.now() - ready?.time > GOOD_FOR;

export class Loader {
  #ready = new Map();
  #images = new Map();
  #wanted = [];

  constructor(signal) {
    this.signal = signal;
  }

  async photo(id) {
    await settled();
    return get(`photos/${id}`, {}, this.signal);
  }

  async copies(id) {
    await settled();
    const [copies, folders] = await Promise.all(
      [`photos/${id}/copies`, "folders"].map((path) => get(path, {}, this.signal)),
    );
    return { copies, folders };
  }

  async suggestions(id, hint, signal = this.signal) {
    await settled();
    return get(`photos/${id}/suggestions`, { hint }, signal);
  }

  /** Whatever was fetched ahead of `{ photo, isOld, suggested, isFresh }`. It is handed out once. */
  take(id, hint) {
    const ready = this.#ready.get(id);
    this.#ready.delete(id);
    return { ...(ready?.hint === hint && ready), photo: ready?.photo, isOld: isOld(ready) };
  }

  /** The large picture, which may still be loading. */
  image(id) {
    const kept = this.#images.get(id);
    const isGood = kept && (!kept.complete || kept.naturalWidth);
    const image = isGood ? kept : h("img.large", { alt: "", src: imageLink(id, "large") });
    this.#images.delete(id);
    this.#images.set(id, image);
    if (this.#images.size > IMAGES_KEPT) this.#images.delete(this.#images.keys().next().value);
    return image;
  }

  /** Only the next one's suggestions are fetched, as each decision outdates them. */
  async prepare(ids, hint) {
    this.#wanted = ids;
    for (const id of this.#ready.keys()) if (!ids.includes(id)) this.#ready.delete(id);
    try {
      for (const id of ids) {
        if (this.#ready.has(id) && !isOld(this.#ready.get(id))) continue;
        const photo = await this.photo(id);
        if (this.#wanted !== ids) return;
        this.#ready.set(id, { ...this.#ready.get(id), photo, time: performance.now() });
        if (!photo.problem)
          this.image(id)
            .decode()
            .catch(() => {});
      }
      if (!ids.length) return;
      const suggested = await this.suggestions(ids[0], hint);
      if (this.#wanted === ids)
        Object.assign(this.#ready.get(ids[0]), { suggested, hint, isFresh: true });
    } catch {
      // It fails again, with its message, when that photo's turn comes.
    }
  }

  /** What was just accepted is the best evidence for the next frame of a shoot. */
  outdateSuggestions() {
    this.#wanted = [];
    for (const ready of this.#ready.values()) ready.isFresh = false;
  }

  forget() {
    this.#wanted = [];
    this.#ready.clear();
  }
}
