// The panel to browse by: saved searches, folders, counts to click, and dates.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { bindKeys, PASS } from "../../core/keys.js";
import { counted, number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { icon } from "../../parts/icons.js";
import { keywordInput } from "../../parts/keyword-input.js";
import { entry } from "./entry.js";
import { iconOf } from "./filters.js";
import { FolderTree } from "./folders.js";
import { savedEntries } from "./saved.js";
import { chooseAmongAll, valueLine } from "./values.js";
import { linesOf, walk } from "./walking.js";

const FEW = 6;
const FACTS = {
  place: "Places",
  person: "People",
  camera: "Cameras",
  rating: "Ratings",
  label: "Labels",
  media: "Kind",
};

/** A part that folds away, and stays so in this browser. It is hidden while its list is empty. */
function group(title, iconName, ...always) {
  const [list, key] = [h("ul"), `panel:${title}`];
  const element = h(
    "details",
    {
      open: !localStorage.getItem(key),
      ontoggle: () => localStorage.setItem(key, element.open ? "" : "closed"),
    },
    h("summary", icon(iconName), title, icon("down")),
    list,
    always,
  );
  function draw(entries) {
    element.hidden = !always.length && ![entries].flat(Infinity).some(Boolean);
    fill(list, entries);
  }
  return { element, draw };
}

export class Panel {
  #saved = [];
  #expanded = new Set();

  constructor(library) {
    this.library = library;
    this.folders = new FolderTree(library, () => this.#drawFolders());
    this.dates = { since: this.#dateField("since", "From"), until: this.#dateField("until", "To") };
    const { element: anyKeyword } = keywordInput({
      id: "with-keyword",
      label: "Any keyword",
      iconName: "search",
      onChoose: (keyword) =>
        library.refine({ keyword: [...new Set([...library.params.getAll("keyword"), keyword])] }),
    });
    const facts = Object.entries(FACTS).map(([name, title]) => [name, group(title, iconOf(name))]);
    this.groups = {
      saved: group("Saved searches", "bookmark"),
      folders: group("Folders", "folder"),
      dates: group("Dates", "calendar", h("div.dates", Object.values(this.dates))),
      keyword: group("Keywords", "tag", anyKeyword),
      ...Object.fromEntries(facts),
    };
    const close = iconButton("close", "Close the filters", () => this.#setOpen(false));
    this.element = h(
      "aside.browse",
      { id: "browse", "aria-label": "Browse", onkeydown: walk },
      h("header", h("h2", "Browse"), close),
      Object.values(this.groups).map(({ element }) => element),
      h("footer", (this.done = h("button.primary.wide", { onclick: () => this.#setOpen(false) }))),
    );
    this.opener = iconButton("filter", "Browse and filter", () => this.#setOpen(true));
    this.opener.classList.add("opener");
    this.opener.ariaExpanded = false;
    bindKeys(
      {
        Escape: () => (this.element.matches(".open") ? this.#setOpen(false) : PASS),
        f: () => this.#switchSides(),
      },
      library.signal,
    );
    new ResizeObserver(() => this.opener.offsetWidth || this.#setOpen(false)).observe(this.opener);
  }

  /** The dates as they stand in their fields. */
  get typed() {
    return { since: this.dates.since.value.trim(), until: this.dates.until.value.trim() };
  }

  async load() {
    const { signal } = this.library;
    const [folders, saved] = await Promise.all(
      ["library/folders", "searches"].map((path) => get(path, {}, signal)),
    );
    this.folders.set(folders);
    this.#drawFolders();
    this.#saved = saved;
    this.#drawSaved();
    this.library.summary.drawChips();
  }

  #drawSaved() {
    this.groups.saved.draw(savedEntries(this.#saved, this.library));
  }

  drawFields() {
    for (const [name, text] of Object.entries(this.typed)) {
      const date = this.library.params.get(name) ?? "";
      if (text !== date) this.dates[name].value = date;
    }
  }

  draw() {
    const { listing } = this.library;
    this.#drawSaved();
    this.#drawFolders();
    this.groups.keyword.draw([this.#taggedEntries(), this.#entries("keyword")]);
    for (const name of Object.keys(FACTS)) this.groups[name].draw(this.#entries(name));
    fill(this.done, listing ? `Show ${counted(listing.ids.length, "photo")}` : "Close");
  }

  /** Where the page is too narrow for both, the panel covers the photos. */
  #setOpen(isOpen) {
    if (this.element.matches(".open") === isOpen) return;
    this.element.classList.toggle("open", isOpen);
    this.opener.ariaExpanded = isOpen;
    this.library.photos.element.inert = isOpen;
    (isOpen ? this.element.querySelector("button") : this.opener).focus();
  }

  /** Takes the keys from the photos to the panel, or back. */
  #switchSides() {
    const isLeaving = this.element.contains(document.activeElement);
    if (this.opener.offsetWidth) this.#setOpen(!isLeaving);
    if (isLeaving) this.library.focusList();
    else this.focus();
  }

  focus() {
    const lines = linesOf(this.element);
    (lines.find((line) => line.ariaPressed === "true") ?? lines[0]).focus();
  }

  #dateField(name, label) {
    return h("input", {
      id: name,
      placeholder: label,
      title: "2019, 2019-08 or 2019-08-31",
      autocomplete: "off",
      maxlength: 40,
      "aria-label": `${label} date`,
      onchange: () => this.library.refine(),
    });
  }

  #drawFolders() {
    this.groups.folders.draw(this.folders.entries());
  }

  #taggedEntries() {
    const { library } = this;
    const [tagged, all] = ["keyword", "media"].map((name) => this.#countOf(name).photos);
    return [
      ["false", "Untagged", all - tagged],
      ["true", "Tagged", tagged],
    ].map(([value, label, count]) => {
      const isChosen = library.params.get("tagged") === value;
      const onclick = () => library.refine({ tagged: isChosen ? null : value });
      const isOfUse = isChosen || (count > 0 && count < all);
      return (
        isOfUse && h("li.state", entry({ key: `tagged:${value}`, label, count, isChosen, onclick }))
      );
    });
  }

  #countOf(name) {
    return (
      this.library.listing?.counts.find((each) => each.name === name) ?? {
        photos: 0,
        distinct: 0,
        values: [],
      }
    );
  }

  #entries(name) {
    const { library } = this;
    const { values, distinct } = this.#countOf(name);
    const lines = values.map((value) => valueLine(library, name, value));
    if (name === "rating") lines.sort((a, b) => b.title.localeCompare(a.title));
    // Nobody needs telling that all their photos are photos.
    if (name === "media" && lines.length === 1 && !lines[0].isChosen) return [];
    const [isExpanded, hasMore] = [this.#expanded.has(name), lines.length > FEW + 1];
    const link = (key, text, onclick) =>
      h("button.link", { "data-key": `${key}:${name}`, onclick }, text);
    const toggle = () => {
      if (!this.#expanded.delete(name)) this.#expanded.add(name);
      this.draw();
    };
    const showAll = () => chooseAmongAll(library, name, FACTS[name] ?? "Keywords");
    return [
      lines
        .filter(({ isChosen }, at) => isExpanded || !hasMore || at < FEW || isChosen)
        .map((line) => h("li", entry(line))),
      hasMore &&
        h(
          "li",
          link("more", isExpanded ? "Fewer" : "More", toggle),
          distinct > lines.length && link("all", `All ${number(distinct)}`, showAll),
        ),
    ];
  }
}
