// What the start of a keyword may stand for, the likeliest first.

import { get } from "../core/api.js";
import { capitalised, folded, leaf } from "../core/words.js";
import { keyOf } from "./keyword-text.js";

const MOST_OPTIONS = 7;
const MEANS_IT = 3;

const entry = (keyword, more) => ({
  keyword,
  path: folded(keyword),
  leaf: folded(leaf(keyword)),
  ...more,
});
const word = (text) => entry(text, { isWord: true });

/** The collection's keywords, by how many photos have each. */
export class Completer {
  known = [];
  #byName = new Map();

  /** The last list serves until the fresh one has come. */
  async refresh() {
    const { counts, vocabulary } = await get("keywords");
    const all = new Map([...vocabulary.map((keyword) => [keyword, 0]), ...counts]);
    this.hasVocabulary = vocabulary.length > 0;
    this.known = [...all].sort((a, b) => b[1] - a[1]).map(([name, count]) => entry(name, { count }));
    this.#byName = new Map(
      this.known.flatMap((each) => [each.path, each.leaf].map((name) => [name, each])),
    );
  }

  find = (keyword) => this.#byName.get(folded(keyword));

  /** Lists of entries, the likeliest first. */
  sources() {
    return [this.known];
  }

  /** Each has a `keyword`, and may have a `count` or the keywords of a `set`. */
  options(typed) {
    const text = folded(typed);
    const all = text ? this.sources().flat() : [];
    const found = new Map();
    for (const each of this.matches(all, typed, text)) {
      // A plain word that the collection has stands for its keyword.
      const option = (each.isWord && this.find(each.keyword)) || each;
      const key = option.set ?? option.keyword.toLowerCase();
      if (!found.has(key)) found.set(key, option);
      if (found.size === MOST_OPTIONS) break;
    }
    return [...found.values()];
  }

  *matches(all, typed, text) {
    yield* starting(all, text);
    yield* all.filter((each) => !each.isWord && each.path.includes(text));
  }
}

const starting = (all, text) => [
  ...all.filter((each) => each.leaf === text || each.path === text),
  ...all.filter((each) => each.leaf.startsWith(text)),
];

/**
 * For keywording: first what is likely for these photos, and after the collection's keywords the
 * photos' own words and common ones. `context()` gives `{ likely, ticked, had, text }`.
 */
export class LikelyCompleter extends Completer {
  #general = null;
  /** Null until they have come. */
  sets = null;

  constructor(context) {
    super();
    this.context = context;
  }

  async refresh() {
    const [sets, general] = await Promise.all([
      get("sets"),
      this.#general ?? get("suggestions/general").then((words) => words.map(word)),
      super.refresh(),
    ]);
    this.#general = general;
    this.sets = sets;
  }

  sources() {
    const { likely, text } = this.context();
    const own = this.hasVocabulary ? [] : (text.toLowerCase().match(/[\p{L}\p{M}]{3,}/gu) ?? []);
    return [
      likely.map((keyword) => entry(keyword, { count: this.find(keyword)?.count })),
      (this.sets ?? []).map(({ name, keywords }) => entry(name, { set: keywords })),
      this.known,
      own.map(word),
      this.#general ?? [],
    ];
  }

  *matches(all, typed, text) {
    const { had: own, ticked } = this.context();
    // Whoever types on may not have seen the tick, and must not get another keyword for it.
    const had = new Set([...own, ...(text.length < MEANS_IT ? ticked : [])].map(keyOf));
    const isOpen = (each) => each.set || each.leaf === text || !had.has(keyOf(each.keyword));
    const asTyped = (each) =>
      each.isWord && /^\p{Lu}/u.test(typed) ? word(capitalised(each.keyword)) : each;
    const open = all.filter(isOpen);
    yield* starting(open, text).map(asTyped);
    // A new phrase or narrower term, by its last word.
    const [, head, last] = /^(.*[\s|-])(.+)$/.exec(typed) ?? [];
    const words = last && !this.hasVocabulary ? starting(all, folded(last)) : [];
    for (const each of words) if (!each.set) yield word(head + leaf(each.keyword));
    yield* open.filter((each) => !each.isWord && each.path.includes(text));
  }
}
