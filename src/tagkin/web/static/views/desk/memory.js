// What this tab keeps of unfinished work: ticks, photos clicked out, and text that is not saved.

import { recall, store } from "../../core/stored.js";

const MOST_KEPT = 500;

/** A value for each of the latest keys. Setting none forgets a key. */
export function memory(name) {
  return {
    get: (key) => new Map(recall(name)).get(key),
    set(key, value) {
      const others = recall(name).filter(([other]) => other !== key);
      store(name, [...others, ...(value ? [[key, value]] : [])].slice(-MOST_KEPT));
    },
  };
}

/** A short name for a list of photos. */
export const groupKey = (ids) =>
  `${ids.length}:${ids.reduce((hash, id) => (Math.imul(hash, 31) + id) | 0, 0)}`;
