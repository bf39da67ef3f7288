// Suggestions with their confidence, each ticked or not.

import { fill, h } from "../../core/dom.js";
import { keywordLabel, percent } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { keyOf } from "../../parts/keyword-text.js";
import { memory } from "./memory.js";

// One keystroke accepts all that is ticked, so that must be more often right than wrong.
export const TICKED_FROM = 0.5;
const NUMBERED = 9;
const MORE_AT_A_TIME = 3 * NUMBERED;

const ticks = memory("ticks");

export class SuggestionList {
  element = h("ol.suggestions", { "aria-label": "Suggestions" });
  /** Null while they are on their way. */
  rows = null;
  /** Those below the rows. */
  spare = [];
  /** Whether they were all unticked before they came. */
  comesUnticked = false;
  #key;
  #choices = new Map();
  #struck = new Set();
  #firstNumbered = 0;

  /** `settled()` gives the keywords that are not to be listed any more. */
  constructor({ settled, onChange, onPoint, onReject }) {
    Object.assign(this, { settled, onChange, onPoint, onReject });
  }

  /** The main subject first, as agencies weigh a photo's first keywords most. */
  get ticked() {
    return (this.rows ?? [])
      .filter((row) => this.#isTicked(row))
      .sort((one, other) => (other.subject ?? 0) - (one.subject ?? 0))
      .map((row) => row.keyword);
  }

  /** All that may still be added, the likeliest first. */
  get likely() {
    return [...(this.rows ?? []), ...this.spare]
      .filter((row) => !this.#struck.has(row.keyword))
      .sort((one, other) => (other.confidence ?? 0) - (one.confidence ?? 0))
      .map((row) => row.keyword);
  }

  /** Empties it for other photos, whose ticks are remembered under `key`. */
  reset(key) {
    [this.#key, this.rows, this.spare, this.#firstNumbered] = [key, null, [], 0];
    this.#choices = new Map(ticks.get(key));
    this.#struck.clear();
    this.comesUnticked = false;
    this.#draw();
  }

  /** A new list. What the user has ticked stays on it, and with `mayTick` likely rows are ticked. */
  show({ suggestions, more }, mayTick) {
    const offered = new Map([...suggestions, ...more].map((row) => [row.keyword, row]));
    const kept = [...this.#choices]
      .filter(([keyword, isTicked]) => isTicked && !suggestions.includes(offered.get(keyword)))
      .map(([keyword]) => offered.get(keyword) ?? { keyword });
    const isLikely = (row) => mayTick && row.confidence >= TICKED_FROM && !row.from_copy;
    this.rows = this.#open([...kept, ...suggestions], []).map((row) => ({
      ...row,
      chosen: isLikely(row),
    }));
    [this.spare, this.#firstNumbered] = [this.#open(more, this.rows), 0];
    if (this.comesUnticked) this.untick();
    this.comesUnticked = false;
    this.#draw();
  }

  /** Takes in a later list without moving a row or a tick, as the user may be reaching for one. */
  merge({ suggestions, more }) {
    const later = new Map([...suggestions, ...more].map((row) => [row.keyword, row]));
    const rows = this.rows.map((row) => ({ ...row, ...later.get(row.keyword) }));
    const added = this.#open(suggestions, rows).filter((row) => !this.#choices.get(row.keyword));
    this.rows = [...rows, ...added];
    this.spare = this.#open(more, this.rows);
    this.#draw();
  }

  /** Takes away the rows that have been added since. */
  prune() {
    const isSettled = this.#settledTest();
    this.rows &&= this.rows.filter((row) => this.#struck.has(row.keyword) || !isSettled(row));
    this.spare = this.#open(this.spare, []);
    if (this.#firstNumbered >= this.rows?.length) this.#firstNumbered = 0;
    this.#draw();
  }

  showMore(count = MORE_AT_A_TIME) {
    this.rows?.push(...this.spare.splice(0, count));
    this.#draw();
  }

  /** Moves the numbers to the next nine rows, or the previous, and past the last to the first. */
  turn(by) {
    if (!this.rows) return;
    const first = Math.max(0, this.#firstNumbered + by * NUMBERED);
    this.#firstNumbered = first < this.rows.length + this.spare.length ? first : 0;
    this.showMore(Math.max(0, this.#firstNumbered + NUMBERED - this.rows.length));
    const numbered = [...this.element.children].slice(this.#firstNumbered).slice(0, NUMBERED);
    for (const row of numbered.reverse()) row.scrollIntoView({ block: "nearest" });
  }

  /** The row that has this number, from 1. */
  numbered(number) {
    return this.rows?.[this.#firstNumbered + number - 1];
  }

  toggle(row) {
    if (row && !this.#struck.has(row.keyword)) this.#choose([row.keyword], !this.#isTicked(row));
  }

  untick(keywords = this.ticked) {
    this.#choose(keywords, false);
  }

  /** A rejected row stays in its place, so that the others keep their numbers. */
  strike(keyword) {
    this.#struck.add(keyword);
    this.#draw();
  }

  /** The keys for ticking. */
  get shortcuts() {
    return {
      ...numberKeys("", (number) => this.toggle(this.numbered(number))),
      0: () => this.turn(1),
      "Shift+0": () => this.turn(-1),
      n: () => (this.rows ? this.untick() : (this.comesUnticked = true)),
    };
  }

  #settledTest() {
    const keys = new Set(this.settled().map(keyOf));
    return (row) => keys.has(keyOf(row.keyword));
  }

  #open(rows, listed) {
    const [isSettled, taken] = [this.#settledTest(), new Set(listed.map((row) => row.keyword))];
    return rows.filter((row) => !isSettled(row) && !taken.has(row.keyword));
  }

  #isTicked({ keyword, chosen }) {
    return !this.#struck.has(keyword) && Boolean(this.#choices.get(keyword) ?? chosen);
  }

  #choose(keywords, isTicked) {
    for (const keyword of keywords) this.#choices.set(keyword, isTicked);
    ticks.set(this.#key, [...this.#choices]);
    for (const box of this.#boxes) if (keywords.includes(box.value)) box.checked = isTicked;
    this.onChange();
  }

  get #boxes() {
    return [...this.element.querySelectorAll("input")];
  }

  #draw() {
    const focused = this.#boxes.indexOf(document.activeElement);
    fill(
      this.element,
      (this.rows ?? []).map((row, index) => this.#row(row, index - this.#firstNumbered + 1)),
    );
    // The focus stays with its keyword, or else in its place.
    if (focused >= 0 && !this.element.contains(document.activeElement))
      (this.#boxes[focused] ?? this.#boxes.at(-1))?.focus();
    this.onChange();
  }

  #row(row, number) {
    const { keyword, confidence } = row;
    const point = () => this.onPoint?.(row);
    const box = h("input", {
      type: "checkbox",
      value: keyword,
      checked: this.#isTicked(row),
      "data-suggestion": keyword,
      onchange: () => {
        this.toggle(row);
        box.checked = this.#isTicked(row);
      },
    });
    const reject = this.onReject && iconButton("close", `Reject ${keyword}`, () => this.onReject(keyword));
    if (reject) reject.tabIndex = -1; // X does it.
    return h(
      this.#struck.has(keyword) ? "li.struck" : "li",
      { "data-key": keyword, onpointerenter: point, onfocusin: point },
      h(
        "label",
        h("kbd", { "aria-hidden": true }, number >= 1 && number <= NUMBERED && number),
        box,
        keywordLabel(keyword),
        row.from_copy && h("span.copied", "on a copy"),
        row.is_new && h("span.copied", { title: "No photo has this keyword yet" }, "new"),
        confidence !== undefined && h("span.confidence", percent(confidence)),
      ),
      reject,
    );
  }
}

/** Shortcuts for the numbers 1 to 9, after `prefix`. */
export function numberKeys(prefix, run) {
  return Object.fromEntries(
    Array.from({ length: NUMBERED }, (_, index) => [prefix + (index + 1), () => run(index + 1)]),
  );
}
