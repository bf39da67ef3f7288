// Numbers, dates and keywords as the page words them.

import { h } from "./dom.js";

export const number = (value) => value.toLocaleString("en");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;
export const copiesCount = (count) => counted(count, "copy", "copies");
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const leaf = (keyword) => keyword.split("|").at(-1);
export const isWithin = (keyword, branch) =>
  `${keyword}|`.toLowerCase().startsWith(`${branch}|`.toLowerCase());
export const pathName = (keyword) => keyword.replaceAll("|", " › ");
export const baseName = (path) => path.split(/[\\/]/).at(-1);

/** The form in which text is compared: without case and accents. */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const languageName = (code) => new Intl.DisplayNames("en", { type: "language" }).of(code);

export function duration(seconds) {
  if (seconds < 60) return "under a minute";
  if (seconds < 5400) return counted(Math.round(seconds / 60), "minute");
  return counted(Math.round(seconds / 3600), "hour");
}

/** A keyword with its broader terms in a quieter colour. */
export function keywordLabel(keyword) {
  const broader = keyword.split("|").slice(0, -1);
  return h(
    "span.keyword",
    { title: pathName(keyword) },
    h("bdi", leaf(keyword)),
    broader.length > 0 && h("bdi.broader", broader.join(" › ")),
  );
}

/** A file's folder, named from its indexed folder down if it is in one of these. */
export function folderName(path, indexedFolders) {
  const parts = (text) => text.split(/[\\/]/);
  const levels = parts(path).slice(0, -1);
  const root = indexedFolders
    .map(parts)
    .find((folder) => folder.every((level, depth) => level === levels[depth]));
  return levels.slice(root ? root.length - 1 : 0).join("/");
}
