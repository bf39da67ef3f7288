// Beside a group of photos: the texts, keywords and suggestions of them all.

import { act, settled } from "../../core/actions.js";
import { send } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { isIndexing } from "../../core/status.js";
import { counted, number } from "../../core/words.js";
import { formatKeywords, keyOf } from "../../parts/keyword-text.js";
import { tell } from "../../parts/toasts.js";
import { adding } from "../desk/adding.js";
import { limits } from "../desk/limits.js";
import { memory } from "../desk/memory.js";
import { releaseKeys } from "../desk/pointer.js";
import { editTogether } from "../desk/selection-bar.js";
import { Suggestions } from "../desk/suggestions.js";
import { textFields } from "../desk/texts.js";
import { needsQuickLook } from "./quick.js";
import { sharedKeywords } from "./shared-keywords.js";

const THRESHOLDS = [0.9, 0.8, 0.7, 0.6, 0.5];

// Typed keywords wait here when the group is left: they are not given to many photos unasked.
const unentered = memory("unentered");

function caveat({ encoded, asked }) {
  if (encoded === asked) return "";
  const yet = isIndexing() ? " yet" : "";
  if (!encoded) return `Indexing has not read these pictures${yet}, so they have no suggestions.`;
  return `Indexing has read only ${number(encoded)} of these ${number(asked)} pictures. The suggestions are for those alone, so none is ticked.`;
}

export class GroupPanel {
  /** The keywords that all have. */
  #common = [];
  #sizes = [0, 0];
  #reading;
  #isSent = false;
  #isQuick = needsQuickLook();
  #sample = h("p.note");

  /** `included()` gives the photos that count now. `key` names the group. */
  constructor({ key, included, onChange, signal }) {
    Object.assign(this, { key, included, onChange, signal });
    const drawCounts = () => this.#drawCounts();
    this.texts = textFields(drawCounts);
    this.copies = h("p.advice", { hidden: true }, "Copies that are not shown here get nothing.");
    this.limits = limits(signal);
    this.confirm = h("button.primary.wide", { onclick: () => this.acceptTicked(), title: "Ctrl Enter" });
    this.keywords = sharedKeywords({
      onAdd: (keyword) => this.add([keyword]),
      onRemove: (keyword) => {
        this.list.untick([keyword]);
        return this.#change("selection/take-off", { photos: included(), keyword });
      },
    });
    this.suggestions = new Suggestions({
      hint: "",
      signal,
      request: (hint, signal) => this.#suggest(hint, signal),
      caveat,
      settled: () => this.#common,
      onChange: drawCounts,
    });
    this.list = this.suggestions.list;
    this.list.element.before(this.#sample);
    this.adding = adding({
      own: () => this.#common,
      isRead: () => !this.body.inert,
      add: (keywords) => this.add(keywords),
      suggestions: this.suggestions,
      texts: this.texts,
      onType: () => {
        unentered.set(key, this.adding.input.value);
        drawCounts();
      },
      signal,
    });
    this.threshold = h(
      "select",
      { value: 0.7 },
      THRESHOLDS.map((value) => h("option", { value }, `${value * 100}%`)),
    );
    this.body = h(
      "div.panel-body",
      { inert: true },
      h("section", this.copies, this.texts.element),
      h("section.keywording", this.adding.heading, this.keywords.element, this.adding.element),
      this.suggestions.element,
      h(
        "section.own-suggestions",
        h("h2", "Or each photo's own suggestions"),
        h(
          "div.buttons",
          h("label", "Those of at least", this.threshold),
          h("button", { onclick: busy(() => this.#acceptOwn()) }, "Accept them"),
        ),
      ),
    );
    this.element = h(
      "aside.panel",
      { "aria-label": "Keywords for the group", "aria-busy": true },
      this.body,
      h("footer", this.limits.element, this.confirm),
    );
    this.adding.set(unentered.get(key) ?? "");
    this.suggestions.reset(key);
    signal.addEventListener("abort", () => {
      this.texts.leave();
      releaseKeys(this.element);
    });
  }

  get shortcuts() {
    return {
      ...this.list.shortcuts,
      ...this.adding.shortcuts,
      ...this.texts.shortcuts,
      "Ctrl+Enter": () => this.acceptTicked(),
      h: () => this.suggestions.hint.input.focus(),
    };
  }

  async #suggest(hint, signal) {
    await settled();
    const photos = this.included();
    if (!photos.length) return { suggestions: [], more: [], encoded: 0, asked: 0 };
    const found = await send("POST", "suggestions/shared", { photos, hint, quick: this.#isQuick }, signal);
    this.#showSample(found);
    return { ...found, asked: photos.length };
  }

  #showSample({ judged, encoded }) {
    const widen = () => {
      this.#isQuick = false;
      fill(this.#sample, h("span.waiting", "Looking…"));
      this.suggestions.ask();
    };
    const more = this.#isQuick && h("button.link", { onclick: widen }, "Look at more");
    fill(this.#sample, judged < encoded && [`From a sample of ${counted(judged, "photo")}. `, more]);
  }

  /** Shows what the photos that count now have. */
  async read() {
    const photos = (this.#reading = this.included());
    this.body.inert ||= !photos.length;
    this.#drawCounts();
    if (!photos.length) return void (this.element.ariaBusy = false);
    const read = () => settled().then(() => send("POST", "selection", { photos }, this.signal));
    const { keywords, sizes, title, caption, copies } = await read().finally(
      () => (this.element.ariaBusy = false),
    );
    if (photos !== this.#reading) return;
    this.body.inert = false;
    this.#common = keywords.filter(([, count]) => count === photos.length).map(([name]) => name);
    this.#sizes = sizes;
    this.copies.hidden = !copies;
    this.keywords.show(keywords, photos.length);
    this.texts.show({
      key: this.key,
      name: counted(photos.length, "photo"),
      title,
      caption,
      save: (body) => act("PATCH", "selection", { photos: this.included(), ...body }),
      read,
      open: () => editTogether(photos),
      onSaved: () => this.signal.aborted || this.refresh(false),
    });
    this.list.prune();
  }

  /** With `isQuiet`, the suggestions on screen keep their places. */
  async refresh(isQuiet = true) {
    await Promise.all([this.read(), this.onChange()]);
    await this.suggestions.ask(isQuiet);
  }

  #toAdd() {
    return [...this.adding.pending(), ...this.list.ticked];
  }

  #drawCounts() {
    const [count, photos] = [new Set(this.#toAdd().map(keyOf)).size, this.included().length];
    const adding = `Add ${counted(count, "keyword")} to ${counted(photos, "photo")}`;
    fill(this.confirm, count ? adding : "Tick keywords to add");
    this.confirm.ariaDisabled = this.#isSent || !count || !photos || this.suggestions.isOutdated;
    const [fewest, most] = this.#sizes;
    this.limits.show({ fewest, most, ...this.texts.values() });
  }

  async #change(path, body) {
    const reply = await act("POST", path, body);
    if (!this.signal.aborted) this.refresh();
    return reply;
  }

  /** If they cannot be added, they go back into the field. */
  async add(accept, typed = accept) {
    const photos = this.included();
    if (!photos.length) return tell("Every photo is left out");
    try {
      await this.#change("decisions", { decisions: [{ photos, accept }], keep_earlier: !typed.length });
    } catch (error) {
      this.adding.set(formatKeywords([...typed, ...this.adding.pending()]));
      throw error;
    }
  }

  async acceptTicked() {
    if (this.confirm.ariaDisabled === "true") return;
    const [accept, typed] = [this.#toAdd(), this.adding.pending()];
    this.#isSent = true;
    this.adding.set("");
    await this.add(accept, typed).finally(() => (this.#isSent = false));
    this.#drawCounts();
  }

  async #acceptOwn() {
    const above = Number(this.threshold.value);
    const body = { photos: this.included(), hint: this.suggestions.hintText, above };
    if (!(await this.#change("suggestions/accept", body)).action)
      tell("No suggestion is that confident");
  }
}
