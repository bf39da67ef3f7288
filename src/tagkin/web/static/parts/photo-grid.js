// A grid in which photos are opened and selected, and stacks opened and closed.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { debounced, emit, on } from "../core/events.js";
import { bindKeys, PASS } from "../core/keys.js";
import { leaf } from "../core/words.js";
import { selectionBar } from "../views/desk/selection-bar.js";
import { openViewer } from "../views/viewer/viewer.js";
import { iconButton } from "./buttons.js";
import { Grid, PAGE } from "./grid.js";
import { lastWhere } from "./grid-layout.js";
import { Selection } from "./selection.js";
import { stackButton } from "./stack-button.js";
import { Stacks } from "./stacks.js";
import { tile } from "./tile.js";

const MOST_KNOWN = 1000;

/** A closed burst is selected whole. A copy is selected only by its own tile. */
export class PhotoGrid {
  stacks = new Stacks();
  selection = new Selection(this.stacks, () => this.#selectionChanged());
  #isChoosing = false;
  /** The photos that were read lately, so that tiles can move without being read again. */
  #known = new Map();

  /** `extras(photo)` gives `{ tools, about, onPointedAt }`: buttons for its tile, and more text. */
  constructor({ signal, head, foot, extras }) {
    Object.assign(this, { signal, extras });
    this.stacks.set({ ids: [] });
    this.grid = new Grid({
      load: (offset) => this.#load(offset),
      tile: (photo, index) => this.#tile(photo, index),
      heading: (section) => this.#heading(section),
      head,
      foot,
      signal,
    });
    const { selection } = this;
    const [clear, selectAll] = [
      () => selection.clear(),
      () => selection.setRange(0, Infinity, true),
    ];
    const bar = selectionBar({ ids: () => selection.inOrder(), clear, selectAll, signal });
    this.element = h("div.photo-grid", this.grid.element, bar);
    this.grid.element.addEventListener("moved", ({ detail: { from, to, shiftKey } }) =>
      shiftKey ? selection.stretch(from, to) : selection.endStretch(),
    );
    const onTile = (work) => (event) => {
      const index = event.target.closest(".tile")?.dataset.index;
      return index && this.element.contains(event.target) ? work(Number(index), event) : PASS;
    };
    const press = (selector) =>
      onTile((index) => this.grid.tileAt(index).querySelector(selector)?.click());
    bindKeys(
      {
        "Ctrl+a": selectAll,
        s: press(".unstack"),
        m: press(".more"),
        d: onTile((at) => this.#toggleSectionOf(at)),
      },
      signal,
    );
    const reread = debounced(() => {
      this.#known = new Map();
      if (!signal.aborted) this.grid.refresh();
    }, 100);
    for (const event of ["changed", "indexed"]) on(event, reread, signal);
    on("viewed", (id) => this.#returnTo(id), signal);
  }

  /**
   * Shows a list: see `Stacks.set`. With `isSameList`, the selection, the open stacks and the
   * place stay as far as their photos do.
   */
  show(list, { isSameList = false, startAt = 0 } = {}) {
    const arrange = () => this.stacks.set(list, isSameList);
    if (isSameList) return this.#rearrange(arrange);
    arrange();
    this.#known = new Map();
    this.selection.clear();
    this.#update({ index: Math.max(0, this.stacks.indexOf(list.ids[startAt])) });
  }

  /** On a touch screen: from now on a tap selects. */
  toggleChoosing() {
    this.#isChoosing = !this.#isChoosing && !this.selection.size;
    if (this.#isChoosing) this.#paint();
    else this.selection.clear();
  }

  get isSelecting() {
    return this.#isChoosing || this.selection.size > 0;
  }

  #update(anchor) {
    const { total, shapes, sections } = this.stacks;
    this.grid.update(total, null, { shapes, sections, anchor });
  }

  /** Changes the tiles, and keeps one of them where it is on the screen. */
  #rearrange(change, steady) {
    const { index, offset } = steady === undefined ? this.grid.anchor : this.grid.anchorAt(steady);
    const id = this.stacks.shown(index);
    const focused = this.stacks.shown(document.activeElement.closest(".tile")?.dataset.index);
    change();
    const now = this.stacks.indexOf(id);
    this.#update({ index: offset === undefined || now < 0 ? index : now, offset });
    this.selection.keepShown();
    if (this.stacks.photos.includes(focused)) this.grid.focus(this.stacks.indexOf(focused));
  }

  async #load(offset) {
    const count = Math.max(0, Math.min(PAGE, this.stacks.total - offset));
    const ids = Array.from({ length: count }, (_, at) => this.stacks.shown(offset + at));
    const known = this.#known;
    const lacking = ids.filter((id) => !known.has(id));
    if (lacking.length)
      for (const photo of await get("library/photos", { id: lacking }, this.signal))
        known.set(photo.id, photo);
    const photos = ids.map((id) => known.get(id));
    for (const id of known.keys()) if (known.size > MOST_KNOWN) known.delete(id);
    return photos;
  }

  #open(index) {
    const { photos, starts } = this.stacks;
    openViewer(photos, starts[index], { onclose: (at) => this.#returnTo(photos[at]) });
  }

  #returnTo(id) {
    const index = this.stacks.indexOf(id);
    this.grid.focus(index < 0 ? undefined : index);
  }

  #tile(photo, index) {
    const select = ({ shiftKey }) => this.selection.toggle(index, shiftKey);
    const face = h("button", {
      onclick: (event) => {
        const isPointer = event.detail > 0;
        const isModified = event.shiftKey || event.ctrlKey || event.metaKey;
        if (isPointer && (this.isSelecting || isModified)) select(event);
        else this.#open(index);
      },
      onkeydown: (event) => {
        if (event.key !== " ") return;
        event.preventDefault();
        if (!event.repeat) select(event);
      },
      onkeyup: (event) => event.key === " " && event.preventDefault(),
      oncontextmenu: (event) => {
        if (event.pointerType !== "touch") return;
        event.preventDefault(); // A long press.
        select(event);
      },
    });
    const pick = iconButton("check", `Select ${photo.name}`, select);
    pick.classList.add("pick");
    const { tools, about, onPointedAt } = this.extras?.(photo) ?? {};
    const description = photo.title || photo.keywords.map(leaf).join(", ") || photo.caption;
    const element = tile(
      photo,
      face,
      pick,
      tools && h("div.tile-tools", tools),
      h("div.about", h("bdi", description || photo.name), about),
      stackButton(photo, this.stacks, (change, top) => {
        this.#rearrange(change, this.stacks.indexOf(top));
        this.grid.focus(this.stacks.indexOf(top));
      }),
    );
    for (const type of ["mouseenter", "focusin"])
      element.addEventListener(type, onPointedAt, { once: true });
    return this.#paintTile(element, index);
  }

  #heading(section) {
    const { start, end, note } = section;
    const label = section.label();
    const toggle = () => this.selection.setRange(start, end, !this.selection.hasAll(start, end));
    const pick = iconButton("check", `Select ${label}`, toggle);
    pick.tabIndex = -1; // D does it.
    pick.ariaPressed = this.selection.hasAll(start, end);
    Object.assign(pick.dataset, { start, end });
    return h(
      "div.section-heading",
      h("h2", { title: label }, label),
      note && h("small", note),
      pick,
    );
  }

  #toggleSectionOf(index) {
    const { sections } = this.stacks;
    const { start, end } = sections[lastWhere(sections, (each) => each.start <= index)] ?? {};
    if (start <= index) this.selection.setRange(start, end, !this.selection.hasAll(start, end));
  }

  #paintTile(element, index) {
    const isAll = this.selection.hasAll(index, index + 1);
    const isSome = isAll || this.selection.hasAny(index);
    element.classList.toggle("marked", isSome);
    element.querySelector(".pick").ariaPressed = isSome && !isAll ? "mixed" : isAll;
    return element;
  }

  #paint() {
    this.element.classList.toggle("selecting", this.isSelecting);
    for (const element of this.grid.sheet.querySelectorAll(".tile[data-id]"))
      this.#paintTile(element, Number(element.dataset.index));
    for (const pick of this.grid.sheet.querySelectorAll("[data-start]"))
      pick.ariaPressed = this.selection.hasAll(
        Number(pick.dataset.start),
        Number(pick.dataset.end),
      );
    emit("selected");
  }

  #selectionChanged() {
    this.#isChoosing = false;
    this.#paint();
  }
}
