// The title and caption of a photo or a selection, saved on leaving the field in any way.

import { fill, h } from "../../core/dom.js";
import { capitalised } from "../../core/words.js";
import { complain } from "../../parts/toasts.js";
import { memory } from "./memory.js";

/** Text that the catalog did not take: `{ text, base }`, and `theirs` or an `error`. */
const drafts = memory("drafts");
const saving = new Set();

class TextField {
  #subject = null;
  /** The catalog's text as the user saw it before typing; null if the photos differ. */
  #base = "";
  #isEdited = false;

  constructor(name, onType) {
    this.name = name;
    this.note = h("div.dispute", { id: `${name}-note`, "aria-live": "polite" });
    this.field = h(`textarea.${name}`, {
      id: name,
      rows: name === "title" ? 1 : 2,
      dir: "auto",
      autocomplete: "off",
      "aria-label": capitalised(name),
      "aria-describedby": this.note.id,
      oninput: () => {
        this.#isEdited = true;
        onType();
      },
      onblur: () => this.leave(),
      onkeydown: (event) => {
        const isNewLine = event.shiftKey && name === "caption";
        if (event.key !== "Enter" || isNewLine || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.field.blur();
      },
    });
  }

  #keyOf(subject) {
    return `${subject.key} ${this.name}`;
  }

  #draftFor(subject) {
    const key = this.#keyOf(subject);
    const draft = drafts.get(key);
    if (!draft || saving.has(key)) return draft;
    const isSaved = draft.text === subject[this.name];
    drafts.set(key, !isSaved && { error: "The page was closed too soon.", ...draft });
    return drafts.get(key);
  }

  /** Text that is being typed, or that waits for a choice, is not replaced. */
  show(subject) {
    if (subject.key !== this.#subject?.key) this.leave();
    this.#subject = subject;
    if (this.#isEdited) return;
    const draft = this.#draftFor(subject);
    this.#base = draft ? draft.base : subject[this.name];
    const text = draft?.text ?? this.#base ?? "";
    if (this.field.value !== text) this.field.value = text;
    this.field.placeholder =
      this.#base === null ? `Different ${this.name}s. Type to replace all` : capitalised(this.name);
    this.#drawNote();
  }

  leave() {
    if (!this.#isEdited) return;
    this.#isEdited = false;
    // A title is one line, however it was pasted.
    if (this.name === "title") this.field.value = this.field.value.replace(/\s*\n\s*/g, " ");
    const text = this.field.value.trim();
    // Typing and deleting again must not empty texts that differ.
    if (text !== (this.#base ?? "")) this.#save(this.#subject, text, this.#base);
    else this.#settle(this.#subject);
  }

  #settle(subject, draft) {
    drafts.set(this.#keyOf(subject), draft);
    if (subject.key === this.#subject.key) this.#drawNote();
  }

  async #save(subject, text, base) {
    const isShown = () => subject.key === this.#subject.key;
    this.#settle(subject, { text, base });
    if (isShown()) this.#base = text;
    saving.add(this.#keyOf(subject));
    let trouble;
    try {
      await subject.save({ [this.name]: text, expected: base === null ? {} : { [this.name]: base } });
    } catch (error) {
      const now = error.status === 409 && (await subject.read().catch(() => null));
      trouble = now ? { theirs: now[this.name] } : { error: error.message };
    }
    if (drafts.get(this.#keyOf(subject))?.text !== text) return; // Edited again since.
    saving.delete(this.#keyOf(subject));
    if (trouble?.theirs === text) trouble = null;
    this.#settle(subject, trouble && { text, base, ...trouble });
    if (!trouble) return subject.onSaved();
    if (isShown()) this.#base = base;
    if (isShown() && this.field.isConnected) return;
    const show = { label: "Show it", run: subject.open };
    complain(`Your ${this.name} for ${subject.name} is not saved yet.`, show);
  }

  #drawNote() {
    const subject = this.#subject;
    const draft = drafts.get(this.#keyOf(subject)) ?? {};
    const isConflict = "theirs" in draft;
    this.field.ariaInvalid = isConflict || "error" in draft ? true : null;
    if (!this.field.ariaInvalid) return fill(this.note);
    const base = isConflict ? draft.theirs : draft.base;
    const useMine = () => this.#save(subject, this.field.value.trim(), base);
    const giveUp = () => {
      this.#isEdited = false;
      drafts.set(this.#keyOf(subject));
      this.show({ ...subject, [this.name]: base });
      subject.onSaved();
    };
    const theirs = draft.theirs === null ? "(different texts)" : draft.theirs || "(nothing)";
    // An empty field may have been typed in before its text came.
    const why = draft.base === "" ? "is already" : "was changed elsewhere to";
    fill(
      this.note,
      isConflict
        ? h("p", `Not saved. The ${this.name} ${why}: `, h("bdi", theirs))
        : h("p", `Not saved. ${draft.error}`),
      h(
        "div.buttons",
        h("button", { onclick: useMine }, isConflict ? "Use mine" : "Try again"),
        h("button", { onclick: giveUp }, isConflict ? "Keep theirs" : "Discard mine"),
      ),
    );
  }
}

/**
 * `show(subject)` takes its `key`, `name`, `title` and `caption` (null if they differ), and
 * `save(body)`, `read()`, `onSaved()`, and `open()`, which brings it back on the screen.
 */
export function textFields(onType) {
  const fields = ["title", "caption"].map((name) => new TextField(name, onType));
  const [title, caption] = fields.map(({ field }) => field);
  return {
    element: h(
      "div.texts",
      fields.map(({ field, note }) => [field, note]),
    ),
    show: (subject) => fields.forEach((each) => each.show(subject)),
    leave: () => fields.forEach((each) => each.leave()),
    values: () => ({ title: title.value.trim(), caption: caption.value.trim() }),
    shortcuts: { t: () => title.focus(), c: () => caption.focus() },
  };
}
