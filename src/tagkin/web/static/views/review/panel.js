// Beside the photo: its texts, keywords and suggestions, and all that changes them.

import { act } from "../../core/actions.js";
import { fill, h } from "../../core/dom.js";
import { go, href } from "../../core/router.js";
import { isIndexing } from "../../core/status.js";
import { counted } from "../../core/words.js";
import { keyOf } from "../../parts/keyword-text.js";
import { complain, tell } from "../../parts/toasts.js";
import { adding } from "../desk/adding.js";
import { limits } from "../desk/limits.js";
import { releaseKeys } from "../desk/pointer.js";
import { Suggestions } from "../desk/suggestions.js";
import { textFields } from "../desk/texts.js";
import { copyList } from "./copies.js";
import { ownKeywords } from "./own-keywords.js";
import { support } from "./support.js";

// How long the list may stay empty before one that was fetched ahead stands in.
const LONGEST_WAIT = 200;

/** What is known of a photo while it is on its way. It can be given keywords already. */
const stub = (id) => ({ id, name: "a photo", title: "", caption: "", keywords: [], rejected: [], conflicts: [] });

/** The page does not wait for a decision, so one that fails must say so and not be lost. */
function decide(photo, copies, verdicts, keepEarlier) {
  const decisions = [{ photos: [photo.id, ...copies], ...verdicts }];
  const body = { decisions, keep_earlier: keepEarlier };
  return act("POST", "decisions", body, photo.id).catch((error) => {
    const what = Object.values(verdicts).flat().join(", ");
    const again = { label: "Try again", run: () => decide(photo, copies, verdicts, keepEarlier) };
    complain(`Not saved for ${photo.name}: ${what}. ${error.message}`, again);
  });
}

function conflictNote({ conflicts }) {
  const fields = conflicts.map(({ field }) => field).join(" and ");
  const settle = h("a", { href: href("changes") }, "Choose in Changes");
  return fields && h("p.advice", `A conflict: the file differs in its ${fields}. `, settle);
}

function caveat(photo, { encoded, suggestions }) {
  if (encoded) return "";
  if (photo.problem) return "This file cannot be read, so it gets no suggestions.";
  if (suggestions.length) return "These are from a similar photo, until indexing has read this one.";
  return isIndexing()
    ? "Suggestions appear when indexing reaches this photo."
    : "Indexing has not read this photo's picture yet, so it has no suggestions.";
}

export class Panel {
  photo = null;
  /** The keywords that the last photo with any was left with. */
  #previous = [];
  #changes = 0;
  #hasWorked = false;
  #standIn;
  #awaited;

  /** `onNext(hasKeywords)` moves on; `onChange()` follows a change of keywords or hint. */
  constructor({ loader, hint, onNext, onChange, onOpen, signal }) {
    Object.assign(this, { loader, onNext, onChange });
    const drawCounts = () => this.#drawCounts();
    this.texts = textFields(() => {
      this.#hasWorked = true;
      drawCounts();
    });
    this.conflict = h("div.conflict-note");
    this.copies = copyList({ loader, onOpen, onToggle: drawCounts });
    this.support = support();
    this.limits = limits(signal);
    this.confirm = h("button.primary.wide", { onclick: () => this.acceptTicked() });
    this.own = ownKeywords({
      onRemove: (keyword) => this.remove(keyword),
      onReorder: (order) => this.#reorder(order),
    });
    this.suggestions = new Suggestions({
      hint,
      signal,
      request: (hint, signal) => loader.suggestions(this.photo.id, hint, signal),
      caveat: (found) => caveat(this.photo, found),
      settled: () => (this.photo ? [...this.photo.keywords, ...this.photo.rejected] : []),
      onHint: onChange,
      onChange: drawCounts,
      onPoint: this.support.show,
      onReject: (keyword) => this.reject(keyword),
    });
    this.list = this.suggestions.list;
    this.adding = adding({
      own: () => this.photo?.keywords ?? [],
      isRead: () => Boolean(this.photo?.files),
      add: (keywords) => this.add(keywords),
      repeat: () => this.#repeat(),
      suggestions: this.suggestions,
      texts: this.texts,
      onEmpty: () => this.acceptTicked(),
      onType: drawCounts,
      signal,
    });
    this.body = h(
      "div.panel-body",
      h("section", this.conflict, this.texts.element),
      h("section.keywording", this.adding.heading, this.own.element, this.adding.element),
      this.copies.element,
      this.suggestions.element,
    );
    this.element = h(
      "aside.panel",
      { "aria-label": "Keywords and suggestions" },
      this.body,
      this.support.element,
      h("footer", this.limits.element, this.confirm),
    );
    signal.addEventListener("abort", () => {
      this.#leave();
      releaseKeys(this.element);
    });
    addEventListener("beforeunload", () => this.#leave(), { capture: true, signal });
  }

  /** What is typed goes to the photo that it was typed for. */
  #leave() {
    this.texts.leave();
    const accept = this.#takeTyped();
    if (this.photo && accept.length) this.#accept(accept, false);
  }

  #takeTyped() {
    const typed = this.adding.pending();
    this.adding.set("");
    return typed;
  }

  /** Until `work` has ended it is not known which photo is next, so typed text is held. */
  async waitFor(work) {
    this.#awaited = work;
    this.element.ariaBusy = true;
    await work.catch(() => {});
    if (this.#awaited === work) this.element.ariaBusy = false;
  }

  /** Shows nothing of the last photo while this one, if there is one, is on its way. */
  open(id) {
    this.#leave();
    if (id !== this.photo?.id) {
      releaseKeys(this.body);
      if (this.photo?.keywords.length) this.#previous = this.photo.keywords;
      this.body.scrollTop = 0;
    }
    clearTimeout(this.#standIn);
    [this.photo, this.#hasWorked] = [null, false];
    this.copies.clear();
    this.support.show(null);
    this.suggestions.reset(id);
    if (id) this.#draw(stub(id));
  }

  /** `ahead` are the suggestions that were fetched ahead, which `isFresh` if nothing has changed. */
  show(photo, ahead, isFresh) {
    this.#draw(photo);
    if (ahead?.encoded && isFresh) return this.suggestions.show(ahead);
    const standIn = () => this.list.rows || this.suggestions.isOutdated || this.suggestions.show(ahead);
    if (ahead?.encoded) this.#standIn = setTimeout(standIn, LONGEST_WAIT);
    return this.suggestions.ask();
  }

  #draw(photo) {
    const { id, name, title, caption } = (this.photo = photo);
    this.texts.show({
      key: id,
      name,
      title,
      caption,
      save: (body) => act("PATCH", `photos/${id}`, body, id),
      read: () => this.loader.photo(id),
      open: () => go("review", { photo: id }),
      // Its words are evidence, so new ones give new suggestions.
      onSaved: async () => (await this.reread(id)) && this.suggestions.ask(),
    });
    fill(this.conflict, conflictNote(photo));
    this.copies.show(photo);
    this.own.show(photo.keywords);
    this.list.prune();
  }

  #drawCounts() {
    if (!this.photo) return;
    const adding = [...this.adding.pending(), ...this.list.ticked];
    const [count, total] = [adding, [...this.photo.keywords, ...adding]].map(
      (keywords) => new Set(keywords.map(keyOf)).size,
    );
    const copies = this.copies.chosen().length;
    const what = copies ? `${count} for ${copies + 1} photos` : counted(count, "keyword");
    const key = h("kbd", { "aria-hidden": true }, "Enter");
    fill(this.confirm, count ? `Accept ${what}` : "Next photo", key);
    this.confirm.ariaDisabled = !this.#mayGoOn;
    this.limits.show({ fewest: total, most: total, ...this.texts.values() });
  }

  #decide(verdicts, keepEarlier) {
    // A copy that was fetched ahead would miss this decision, or its suggestion.
    if (this.photo.copies) this.loader.forget();
    else this.loader.outdateSuggestions();
    return decide(this.photo, this.copies.chosen(), verdicts, keepEarlier);
  }

  #accept(accept, keepEarlier) {
    const had = new Set(this.photo.keywords.map((each) => each.toLowerCase()));
    const added = [...new Set(accept)].filter((each) => !had.has(each.toLowerCase()));
    this.#decide({ accept }, keepEarlier);
    this.photo = { ...this.photo, keywords: [...this.photo.keywords, ...added] };
  }

  /** Only a list on the screen is accepted, but whoever has typed need not wait for it. */
  get #mayGoOn() {
    const { isReady, isOutdated } = this.suggestions;
    const hasTyped = this.#hasWorked || this.list.comesUnticked || this.adding.pending().length > 0;
    return Boolean(this.photo) && (isReady || (hasTyped && !isOutdated));
  }

  acceptTicked() {
    if (!this.#mayGoOn) return;
    const typed = this.#takeTyped();
    const accept = [...typed, ...this.list.ticked];
    if (accept.length) this.#accept(accept, !typed.length);
    this.onNext(this.photo.keywords.length > 0);
  }

  reject(keyword) {
    if (!this.photo || !keyword) return;
    this.list.strike(keyword);
    this.#decide({ reject: [keyword] }, true);
    this.#changed(this.photo);
  }

  async add(keywords) {
    if (!this.photo) return;
    this.#accept(keywords, false);
    this.#hasWorked = true;
    const rereading = this.#changed(this.photo);
    this.own.element.scrollTop = this.own.element.scrollHeight;
    if (await rereading) this.suggestions.askSoon();
  }

  #repeat() {
    if (this.#previous.length) return this.add(this.#previous);
    tell("No earlier photo of this review has keywords to repeat");
  }

  remove(keyword) {
    const keywords = this.photo.keywords.filter((other) => other !== keyword);
    this.#decide({ reject: [keyword] }, false);
    return this.#changed({ ...this.photo, keywords });
  }

  #reorder(keywords) {
    const { id } = this.photo;
    return Promise.all([
      act("PUT", `photos/${id}/order`, { keywords }, id),
      this.#changed({ ...this.photo, keywords }),
    ]);
  }

  /** Shows the expected photo at once, and then the catalog's. */
  #changed(expected) {
    this.photo = expected;
    this.own.show(expected.keywords);
    this.list.prune();
    this.onChange();
    return this.reread(expected.id);
  }

  /** Resolves to whether it was shown, which it is not after a later change or another photo. */
  async reread(id) {
    if (this.photo?.id !== id) return false;
    const change = ++this.#changes;
    const stored = await this.loader.photo(id);
    const isLatest = change === this.#changes && this.photo?.id === id;
    if (isLatest) this.#draw(stored);
    return isLatest;
  }
}
