// What stands after a list's last photo, or in place of a list.

import { h } from "../../core/dom.js";
import { isIndexing } from "../../core/status.js";
import { number } from "../../core/words.js";
import { emptyState } from "../../parts/empty.js";
import { blameOf, filtersOf, NO_FILTERS } from "./filters.js";

const CLOSEST = 60;
// Below a shorter list, the way to the less sure is still in sight above it.
const ON_ONE_SCREEN = 12;

const button = (text, onclick) => h("button", { onclick }, text);
const showAll = (library) => button("Show all photos", () => library.open(new URLSearchParams()));

export function failure(library, error) {
  const again = button("Try again", () => library.load());
  return emptyState("warning", "That search did not work", error.message, again, showAll(library));
}

function doubtful(library) {
  const count = library.listing.found.less_sure;
  const show = () => library.showLessSure();
  return count > 0 && button(`Show ${number(count)} less sure`, show);
}

function hiding(library) {
  const { text, filters } = blameOf(library);
  if (!filters.length) return null;
  return emptyState(
    "filter",
    filters.length > 1 ? "Filters hide the matches" : "A filter hides the matches",
    text,
    filters.map(({ label, without }) => button(`Remove “${label}”`, () => library.refine(without))),
    filtersOf(library).length > 1 && button("Remove all filters", () => library.refine(NO_FILTERS)),
    doubtful(library),
  );
}

export function listEnd(library) {
  const { listing, params } = library;
  const { length } = listing.ids;
  if (length) return length > ON_ONE_SCREEN && length === listing.found.sure && doubtful(library);
  const wait = isIndexing() ? " Photos are still being indexed, so more may come." : "";
  const blame = hiding(library);
  if (blame) return blame;
  if (listing.found.less_sure) {
    const text = `Some photos may be what you mean.${wait}`;
    return emptyState("search", "No sure match", text, doubtful(library));
  }
  if (listing.ranked && !params.has("top")) {
    const closest = button("Show the closest anyway", () => library.refine({ top: CLOSEST }));
    return emptyState("search", "Nothing matches", `No photo seems to have that.${wait}`, closest);
  }
  const text = `Try fewer of them.${wait}`;
  return emptyState("filter", "No photo passes these filters", text, showAll(library));
}
