// A photo's facts in words, and the filter that finds others with the same.

import { capitalised, number } from "../../core/words.js";

const LABELS = {
  date: "Date",
  place: "Place",
  town: "Town",
  region: "Region",
  country: "Country",
  gps: "Position",
  person: "People",
  headline: "Headline",
  creator: "Creator",
  rights: "Rights",
  rating: "Rating",
  label: "Label",
  camera: "Camera",
  lens: "Lens",
  media: "Kind",
  seconds: "Length",
  size: "Size",
  shape: "Shape",
};

/** `[name, label, values]` of each: those that tagkin knows, then tables' own columns. */
export function sortedFacts(facts) {
  const names = new Set([...Object.keys(LABELS), ...Object.keys(facts)]);
  return [...names]
    .filter((name) => Object.hasOwn(facts, name))
    .map((name) => [name, Object.hasOwn(LABELS, name) ? LABELS[name] : name, facts[name]]);
}

function date(value) {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d(?::\d\d)?).*)?$/.exec(value) ?? [];
  // What is no date at all, a filter would refuse.
  if (!day || !Date.parse(day)) return { text: value, filter: /\d{4}/.test(value) && value };
  const words = new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return { text: time ? `${words}, ${time}` : words, filter: day };
}

function size(value) {
  const [width, height] = value.split("x").map(Number);
  if (!width || !height) return { text: value, filter: value };
  const megapixels = width * height >= 1e6 ? ` (${((width * height) / 1e6).toFixed(1)} MP)` : "";
  return { text: `${number(width)} × ${number(height)}${megapixels}`, filter: value };
}

function rating(value) {
  const stars = /^[1-5]$/.test(value) && `${"★".repeat(value)} ${value} of 5`;
  return { text: stars || (value === "-1" ? "Rejected" : value), filter: value };
}

const word = (value) => ({ text: capitalised(value), filter: value });

const SPECIAL = new Map([
  ["date", date],
  ["size", size],
  ["rating", rating],
  ["media", word],
  ["shape", word],
  ["gps", (value) => ({ text: value })],
  ["seconds", (value) => ({ text: `${value} seconds` })],
]);

/** `{ text, filter }`; there is no filter for a value that other photos would hardly share. */
export const factValue = (name, value) =>
  SPECIAL.get(name)?.(value) ?? { text: value, filter: value };
