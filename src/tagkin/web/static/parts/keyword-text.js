// Keywords as people type and paste them: in lists, and with their broader terms.

// A quoted keyword, or anything up to a separator that is not in brackets.
const ITEM = /\s*"((?:[^"]|"")*)" *(?=[,;\t\r\n]|$)|(?:\([^()\n]*\)|[^,;\t\r\n，；、،])+/g;
const MOST_COMMAS = 3;

/** The form in which a photo has a keyword just once. */
export const keyOf = (keyword) => keyword.split("|").at(-1).trim().toLowerCase();

/** `Animals > tiger` and `tiger < Animals`, as Lightroom takes them, are `Animals|tiger`. */
export function withLevels(text) {
  const [down, up] = [/[|>›]/, "<"].map((sign) => text.split(sign).map((level) => level.trim()));
  const levels = down.length > 1 ? down : up.reverse();
  const isHierarchy = levels.every(Boolean) && (down.length === 1 || up.length === 1);
  return isHierarchy ? levels.join("|") : text.trim();
}

/** Each keyword once. Commas part them, but for those inside one that `isKnown`. */
export function parseKeywords(text, isKnown = () => false) {
  const items = [...text.matchAll(ITEM)];
  const found = new Map();
  for (let at = 0; at < items.length; at++) {
    const [item, quoted] = items[at];
    let keyword = quoted?.replaceAll('""', '"').trim() ?? withLevels(item);
    const start = items[at].index;
    const run = (last) => withLevels(text.slice(start, last.index + last[0].length));
    const joined = items.slice(at + 1, at + 1 + MOST_COMMAS).findLast((last) => isKnown(run(last)));
    if (joined) [keyword, at] = [run(joined), items.indexOf(joined, at)];
    if (/[^\s|]/.test(keyword) && !found.has(keyword.toLowerCase()))
      found.set(keyword.toLowerCase(), keyword);
  }
  return [...found.values()];
}

/** A list that other programs take, and that `parseKeywords` reads back as it was. */
export function formatKeywords(keywords) {
  const isPlain = (keyword) => !/[,;"()，；、،<>›]/.test(keyword);
  const quoted = (keyword) => `"${keyword.replaceAll('"', '""')}"`;
  return keywords.map((each) => (isPlain(each) ? each : quoted(each))).join(", ");
}

/** Where the keyword starts that is being typed at the end of a list. */
export function lastStart(text) {
  const last = [...text.matchAll(ITEM)].at(-1);
  return last && last.index + last[0].length === text.length ? last.index : text.length;
}
