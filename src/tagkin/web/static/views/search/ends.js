// What stands after a list's last photo, or in place of a list.

import { h } from "../../core/dom.js";
import { isIndexing } from "../../core/status.js";
import { counted, number } from "../../core/words.js";
import { emptyState } from "../../parts/empty.js";
import { filtersOf, isRanked, NO_FILTERS, partsOf } from "./filters.js";

const CLOSEST = 60;

const button = (text, onclick) => h("button", { onclick }, text);
const showAll = (library) => button("Show all photos", () => library.open(new URLSearchParams()));

export function failure(library, error) {
  const again = button("Try again", () => library.load());
  return emptyState("warning", "That search did not work", error.message, again, showAll(library));
}

function doubtful(library) {
  const count = library.listing.found.less_sure;
  const show = () => library.refine({ less_sure: true }, true);
  return count > 0 && button(`Show ${number(count)} less sure`, show);
}

/** Names the filters without which there would be something, each with a way to take it out. */
function hiding(library) {
  const { hidden } = library.listing.found;
  const every = [...partsOf(library), ...filtersOf(library)];
  const blamed = every.flatMap((each) => {
    const isSingle = !["q", "keyword", "fact"].includes(each.name);
    const found = hidden.find(
      ({ name, value }) => name === each.name && (isSingle || value === each.value),
    );
    return found ? [{ ...each, photos: found.photos }] : [];
  });
  if (!blamed.length) return null;
  const names = blamed.map(({ label }) => `“${label}”`).join(" and ");
  const photos = counted(blamed[0].photos, "photo");
  return emptyState(
    "filter",
    blamed.length > 1 ? "Filters hide the matches" : "A filter hides the matches",
    blamed.length > 1
      ? `They are kept out by ${names}.`
      : `Without ${names}, ${photos} would match.`,
    blamed.map(({ label, without }) => button(`Remove “${label}”`, () => library.refine(without))),
    filtersOf(library).length > 1 && button("Remove all filters", () => library.refine(NO_FILTERS)),
    doubtful(library),
  );
}

export function listEnd(library) {
  const { listing, params } = library;
  if (listing.ids.length) return listing.ids.length === listing.found.sure && doubtful(library);
  const wait = isIndexing() ? " Photos are still being indexed, so more may come." : "";
  const blame = hiding(library);
  if (blame) return blame;
  if (listing.found.less_sure) {
    const text = `Some photos may be what you mean.${wait}`;
    return emptyState("search", "No sure match", text, doubtful(library));
  }
  if (isRanked(listing) && !params.has("top")) {
    const closest = button("Show the closest anyway", () => library.refine({ top: CLOSEST }));
    return emptyState("search", "Nothing matches", `No photo seems to have that.${wait}`, closest);
  }
  const text = `Try fewer of them.${wait}`;
  return emptyState("filter", "No photo passes these filters", text, showAll(library));
}
