// The parts of a search, in words: its filters, and what was understood of its text.

import { capitalised, counted, leaf } from "../../core/words.js";

const ICONS = {
  subject: "search",
  phrase: "search",
  not: "barred",
  date: "calendar",
  place: "place",
  town: "place",
  region: "place",
  country: "place",
  person: "person",
  camera: "camera",
  rating: "star",
  media: "photo",
};
const SELF_EVIDENT = ["place", "person", "camera", "rating", "media", "date"];

export const iconOf = (kind) => (Object.hasOwn(ICONS, kind) ? ICONS[kind] : "filter");

export function valueLabel(name, value) {
  if (name === "rating" && /^[1-5]\+?$/.test(value))
    return value === "1" ? "1 star" : `${value[0]} stars${value[1] ? " or more" : ""}`;
  if (name === "rating" && value === "-1") return "Rejected";
  return name === "media" ? `${capitalised(value)}s` : value;
}

function factLabel(assignment) {
  const [, name, value] = /^([^=]*)=?(.*)$/s.exec(assignment);
  if (["", "*"].includes(value)) return `${value ? "With" : "No"} ${name}`;
  return SELF_EVIDENT.includes(name) ? valueLabel(name, value) : `${capitalised(name)}: ${value}`;
}

/** Each is `{ name, value, label, icon, without }`; `without` are the changes that take it out. */
export function filtersOf(library) {
  const kinds = {
    folder: (id) => [library.panel.folders.nameOf(id) ?? "A folder", "folder"],
    keyword: (keyword) => [leaf(keyword), "tag"],
    fact: (assignment) => [factLabel(assignment), iconOf(assignment.split("=")[0])],
    since: (date) => [`From ${date}`, "calendar"],
    until: (date) => [`To ${date}`, "calendar"],
    tagged: (value) => [value === "true" ? "Tagged" : "Untagged", "tag"],
    top: (count) => [`The closest ${count}`, "filter"],
  };
  return Object.entries(kinds).flatMap(([name, describe]) =>
    [...new Set(library.params.getAll(name))].map((value) => {
      const [label, icon] = describe(value);
      return { name, value, label, icon, without: library.toggled(name, value) };
    }),
  );
}

/** The same of the text's parts, with `asWords` and `other` for other readings. */
export function partsOf({ listing }) {
  return (listing?.found.parts ?? []).map(({ kind, typed, label, without, as_words, other }) => ({
    name: "q",
    value: typed,
    kind,
    label,
    icon: iconOf(kind),
    without: { q: without },
    asWords: as_words && { q: as_words },
    other,
  }));
}

/** The parts and filters without which there would be sure matches, and a sentence on them. */
export function blameOf(library) {
  const { hidden } = library.listing.found;
  const filters = [...partsOf(library), ...filtersOf(library)].flatMap((each) => {
    const isSingle = !["q", "keyword", "fact"].includes(each.name);
    const isIt = ({ name, value }) => name === each.name && (isSingle || value === each.value);
    return hidden.filter(isIt).map(({ photos }) => ({ ...each, photos }));
  });
  const names = filters.map(({ label }) => `“${label}”`).join(" and ");
  const text =
    filters.length === 1
      ? `Without ${names}, ${counted(filters[0].photos, "photo")} would match.`
      : `Sure matches are kept out by ${names}.`;
  return { filters, text };
}

export const NO_FILTERS = {
  folder: null,
  keyword: null,
  fact: null,
  since: null,
  until: null,
  tagged: null,
};
