// The lines above the photos: how many, the parts of the search, and what to do with the list.

import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { copiesCount, counted, number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { exportDialog } from "../../parts/export.js";
import { icon } from "../../parts/icons.js";
import { explanation, menu } from "./explanation.js";
import { filtersOf, partsOf } from "./filters.js";
import { saveSearch } from "./saved.js";

const action = (id, iconName, label, onclick) =>
  h(
    "button.quiet",
    { id, onclick, title: label, "aria-label": label },
    icon(iconName),
    h("span", label),
  );

export class Summary {
  #count = h("p.count", { role: "status" });
  #doubtful = h("span.doubtful");
  #actions = h("div.list-actions");
  #chips = h("ul.chips", { "aria-label": "Parts of the search" });
  #explanation = h("div.understanding");
  element = h(
    "div.summary",
    this.#count,
    this.#doubtful,
    this.#actions,
    h("div.reading", this.#chips, this.#explanation),
  );

  constructor(library) {
    this.library = library;
    this.saver = iconButton("bookmark", "Save search", () => saveSearch(library));
    this.choose = h(
      "button.quiet.choose",
      { onclick: () => library.photos.toggleChoosing() },
      "Select",
    );
    const name = () => fill(this.choose, library.photos.isSelecting ? "Done" : "Select");
    on("selected", name, library.signal);
  }

  draw() {
    const { library } = this;
    fill(this.#count, library.listing && this.#countText());
    this.drawChips();
    const hasPhotos = library.listing?.ids.length > 0;
    fill(this.#doubtful, hasPhotos && this.#doubtfulButton());
    fill(this.#actions, hasPhotos && this.#buttons());
    fill(this.#explanation, library.listing && explanation(library));
  }

  drawChips() {
    const parts = partsOf(this.library);
    // Plain words alone need no chip: the box shows them.
    const isPlain = parts.every(({ kind }) => kind === "subject");
    fill(
      this.#chips,
      [...(isPlain ? [] : parts), ...filtersOf(this.library)].map((each) => this.#chip(each)),
    );
  }

  #chip({ label, value, icon: iconName, without, asWords }) {
    const refine = (changes) => (event) => {
      // The chip is about to go, and the keyboard needs a place.
      if (!event.detail) document.getElementById("query").focus();
      this.library.refine(changes);
    };
    const plainly = `Read “${value}” as plain words`;
    return h(
      "li.chip",
      icon(iconName),
      h("bdi", { title: label }, label),
      asWords && iconButton("words", plainly, refine(asWords)),
      iconButton("close", `Remove ${label}`, refine(without)),
    );
  }

  #countText() {
    const { listing } = this.library;
    const { found, ids, copies } = listing;
    const noun = listing.ranked ? ["match", "matches"] : ["photo"];
    const more = [
      ids.length > found.sure && `${number(ids.length - found.sure)} less sure`,
      copies && copiesCount(copies),
    ];
    const rest = more.filter(Boolean).join(" and ");
    return [h("b", counted(found.sure, ...noun)), rest && h("span", ` and ${rest}`)];
  }

  #doubtfulButton() {
    const { library } = this;
    const { found, ids } = library.listing;
    const hide = () => library.refine({ less_sure: null, top: null }, true);
    const [text, onclick] =
      ids.length > found.sure
        ? ["Hide the less sure", hide]
        : [`Show ${number(found.less_sure)} less sure`, () => library.showLessSure()];
    return found.less_sure > 0 && h("button.link", { id: "less-sure", onclick }, text);
  }

  #buttons() {
    const { library } = this;
    const { ranked, bursts } = library.listing;
    const orders = ranked
      ? { "": "Best first", newest: "Newest first", oldest: "Oldest first" }
      : { "": "Newest first", oldest: "Oldest first" };
    const areOpen = library.params.get("bursts") === "open";
    const toggle = () => library.refine({ bursts: areOpen ? null : "open" }, true);
    return [
      menu("sort", "Order", orders, library),
      bursts.length > 0 &&
        action("bursts", "stack", areOpen ? "Stack bursts" : "Open bursts", toggle),
      action("export", "download", "Export", () => this.#export()),
      this.choose,
    ];
  }

  async #export() {
    const { library } = this;
    await library.loaded; // The same click may have entered a date.
    if (library.listing?.ids.length) exportDialog(library.photos.stacks.photos);
  }
}
