// The part of a panel that asks for suggestions: the hint, the list, and what to know about it.

import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { hintField } from "./hint.js";
import { SuggestionList } from "./suggestion-list.js";

const PAUSE = 400;

export class Suggestions {
  /** Whether the list is not yet that of the hint, so that it must not be accepted. */
  isOutdated = false;
  #asking = null;
  #timer;
  #isUnfinished = false;
  #note = h("p.note", { "aria-live": "polite" });

  /**
   * `request(hint, signal)` resolves to the server's list. `caveat(found)` says why it is not to be
   * trusted yet, if so; nothing is ticked then. The other options are the list's.
   */
  constructor({ hint, request, caveat, onHint, signal, ...options }) {
    Object.assign(this, { request, caveat, signal, onChange: options.onChange });
    this.list = new SuggestionList({ ...options, onChange: () => this.#changed() });
    this.hint = hintField(hint, {
      onType: () => {
        this.#asking?.abort();
        this.isOutdated = true;
        this.#changed();
      },
      onChange: () => {
        this.ask();
        onHint?.();
      },
    });
    const button = (text, key, onclick) =>
      h("button.link", { onclick, hidden: true }, h("kbd", { "aria-hidden": true }, key), text);
    this.none = button("Untick all", "N", () => this.list.untick());
    this.more = button("More suggestions", "0", () => this.list.showMore());
    this.element = h(
      "section.suggesting",
      h("header", h("h2", "Suggestions"), this.none),
      this.hint.element,
      this.#note,
      this.list.element,
      this.more,
    );
    // Indexing or the connection may have got further.
    const again = () => this.#isUnfinished && !this.#asking && this.ask(true);
    for (const name of ["status", "reconnected"]) on(name, again, signal);
  }

  get hintText() {
    return this.hint.input.value.trim();
  }

  get isReady() {
    return Boolean(this.list.rows) && !this.isOutdated;
  }

  /** Empties the list for other photos. */
  reset(key) {
    this.#asking?.abort();
    clearTimeout(this.#timer);
    [this.#asking, this.#isUnfinished, this.isOutdated] = [null, false, false];
    this.#note.className = "note";
    fill(this.#note, h("span.waiting", "Looking…"));
    this.list.reset(key);
  }

  /** With `isQuiet`, the rows and ticks on screen stay as they are. */
  async ask(isQuiet = false) {
    this.#asking?.abort();
    const asking = (this.#asking = new AbortController());
    const signal = AbortSignal.any([asking.signal, this.signal]);
    const hadList = Boolean(this.list.rows);
    try {
      const found = await this.request(this.hintText, signal);
      // A list that was put up meanwhile is not pulled from under the user.
      if (!signal.aborted) this.show(found, isQuiet || !hadList);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    } finally {
      if (this.#asking === asking) this.#asking = null;
    }
  }

  /** Quietly, once a run of small changes has paused. */
  askSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.signal.aborted || this.ask(true), PAUSE);
  }

  show(found, isQuiet = false) {
    const caveat = this.caveat(found);
    const replacesGuess = this.#isUnfinished && !caveat;
    const keepsRows = isQuiet && !replacesGuess && !this.isOutdated && this.list.rows?.length;
    [this.isOutdated, this.#isUnfinished] = [false, Boolean(caveat)];
    if (keepsRows) this.list.merge(found);
    else this.list.show(found, !caveat);
    if (!keepsRows) this.list.onPoint?.(this.list.rows[0]);
    this.hint.show(found.hint);
    this.#note.className = caveat ? "advice" : "note";
    fill(this.#note, caveat || (!this.list.rows.length && "Nothing looks likely."));
  }

  #fail(error) {
    [this.isOutdated, this.#isUnfinished] = [false, true];
    if (this.list.rows) this.#changed();
    else this.list.show({ suggestions: [], more: [] });
    this.#note.className = "advice";
    const again = h("button.link", { onclick: () => this.ask() }, "Try again");
    fill(this.#note, `No new suggestions. ${error.message} `, again);
  }

  #changed() {
    this.list.element.ariaBusy = !this.isReady;
    this.none.hidden = !this.list.ticked.length;
    this.more.hidden = !this.list.spare.length;
    this.onChange();
  }
}
