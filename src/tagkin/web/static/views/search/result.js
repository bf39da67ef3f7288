// What a tile has in a search: ways to search on from its photo, and why it matched.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { changed } from "../../core/router.js";
import { percent } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";

const EXPLAINED_AT_ONCE = 120;
const SIGNALS = {
  words: "its words",
  meaning: "its caption's meaning",
  image: "the picture",
  keywords: "learned keywords",
  example: "the example",
  prototypes: "typical photos",
};

function wording(shares = {}) {
  const parts = Object.entries(shares)
    .filter(([, share]) => share >= 0.1)
    .map(([signal, share]) => `${SIGNALS[signal] ?? signal} ${percent(share)}`);
  return parts.length > 0 && `Matched by ${parts.join(", ")}`;
}

export function tileExtras(library) {
  const pages = new WeakMap();

  /** Reasons take a search of their own, so they are fetched when a photo is first pointed at. */
  async function reasons(id) {
    const { listing, params, signal } = library;
    const at = listing.ids.indexOf(id);
    if (at < 0) return;
    const offset = at - (at % EXPLAINED_AT_ONCE);
    const known = pages.get(listing) ?? pages.set(listing, {}).get(listing);
    known[offset] ??= get("search", changed(params, { offset, limit: EXPLAINED_AT_ONCE }), signal);
    return (await known[offset]).hits.find(({ photo }) => photo.id === id)?.shares;
  }

  return (photo) => {
    const ranked = library.listing?.ranked;
    const mark = (name, opposite, iconName, label) => {
      const others = (of) => library.params.getAll(of).filter((id) => id !== String(photo.id));
      const refine = () =>
        library.refine({ [name]: [...others(name), photo.id], [opposite]: others(opposite) });
      return iconButton(iconName, label, refine);
    };
    const more = mark("like", "unlike", "similar", "More like this");
    more.classList.add("more");
    const about = h("span.why");
    return {
      tools: !photo.problem && [
        ranked && mark("unlike", "like", "unlike", "Fewer like this"),
        more,
      ],
      about,
      onPointedAt: ranked ? async () => fill(about, wording(await reasons(photo.id))) : null,
    };
  };
}
