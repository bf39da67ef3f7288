// Keeping the list up with indexing and edits, without moving it under the user.

import { fill, h } from "../../core/dom.js";
import { debounced, on } from "../../core/events.js";
import { status } from "../../core/status.js";
import { counted } from "../../core/words.js";
import { icon } from "../../parts/icons.js";

// Each look is a search, which takes time from indexing.
const LEAST_REST = 1000;
const RESTS_A_LOOK = 10;

const isSame = (a, b) => a.length === b.length && a.every((id, at) => id === b[at]);

/** Returns the place where a newer list is offered. */
export function watchForNews(library) {
  const { photos, signal } = library;
  const offer = h("div.news", { role: "status" });
  let isLooking, isDue, wasEdited;

  /** A list that is being read, or of which a photo may be pointed at, stays as it is. */
  function mayReplace({ ids, headings }) {
    const isInUse =
      photos.grid.element.scrollTop ||
      photos.isSelecting ||
      document.querySelector("dialog[open]") ||
      photos.grid.sheet.matches(":hover, :focus-within");
    return !ids.length || (headings.length > 0 && !isInUse && !wasEdited);
  }

  async function compare() {
    await library.loaded;
    const shown = library.listing;
    if (!shown) return library.load(); // What it lacked may be back.
    const fresh = await library.request().catch((error) => {
      if (![400, 404].includes(error.status)) throw error;
      // Its folder or its example has left the catalog.
      if (shown === library.listing) library.show(null, { error });
    });
    if (!fresh || shown !== library.listing) return;
    const isSameList = isSame(fresh.ids, shown.ids);
    const isNews = !isSameList || fresh.bursts.length !== shown.bursts.length || !fresh.ids.length;
    if (isNews && mayReplace(shown)) return library.show(fresh, { isSameList: true });
    Object.assign(shown, { counts: fresh.counts, folders: fresh.folders });
    library.panel.draw();
    if (isSameList) return fill(offer);
    const more = fresh.ids.length - shown.ids.length;
    const text = more > 0 ? `Show ${counted(more, "more photo")}` : "The list has changed: refresh";
    const onclick = () => library.load({ isSameList: true });
    fill(offer, h("button", { id: "refresh", onclick }, icon("refresh"), text));
  }

  async function look() {
    isDue = true;
    if (isLooking) return;
    isLooking = true;
    try {
      while (isDue && !signal.aborted) {
        isDue = false;
        const started = performance.now();
        await Promise.all([compare(), library.panel.load()]);
        const rest = Math.max(LEAST_REST, RESTS_A_LOOK * (performance.now() - started));
        await new Promise((resolve) => setTimeout(resolve, rest));
      }
    } finally {
      isLooking = false;
    }
  }

  const state = () => [status.photos, status.encoded, status.untagged].join();
  let known = state();
  on("status", () => known !== (known = state()) && look(), signal);
  on("indexed", look, signal);
  on("changed", () => (wasEdited = true), signal);
  on("changed", debounced(look, 200), signal);
  photos.element.addEventListener("shown", () => ((wasEdited = false), fill(offer)));
  return offer;
}
