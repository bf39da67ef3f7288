// The lines above the photos: how many, the parts of the search, and what to do with the list.

import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { copiesCount, counted, number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { exportDialog } from "../../parts/export.js";
import { icon } from "../../parts/icons.js";
import { explanation, menu } from "./explanation.js";
import { filtersOf, isRanked, partsOf } from "./filters.js";
import { saveSearch } from "./saved.js";

const action = (id, iconName, label, onclick, attributes) =>
  h(
    "button.quiet",
    { id, onclick, title: label, "aria-label": label, ...attributes },
    icon(iconName),
    h("span", label),
  );

export class Summary {
  #count = h("p.count", { role: "status" });
  #chips = h("ul.chips", { "aria-label": "Parts of the search" });
  #actions = h("div.list-actions");
  #explanation = h("div.explanation");
  element = h("div.summary", this.#count, this.#chips, this.#actions, this.#explanation);

  constructor(library) {
    this.library = library;
    this.choose = h(
      "button.quiet.choose",
      { onclick: () => library.photos.toggleChoosing() },
      "Select",
    );
    on(
      "selected",
      () => fill(this.choose, library.photos.isSelecting ? "Done" : "Select"),
      library.signal,
    );
  }

  draw() {
    const { library } = this;
    fill(this.#count, library.listing && this.#countText());
    this.drawChips();
    fill(this.#actions, library.listing && this.#buttons());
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
    const plainly = `Read “${value}” as words`;
    return h(
      "li.chip",
      icon(iconName),
      h("bdi", { title: label }, label),
      asWords &&
        h(
          "button.link",
          { title: plainly, "aria-label": plainly, onclick: refine(asWords) },
          "as words",
        ),
      iconButton("close", `Remove ${label}`, refine(without)),
    );
  }

  #countText() {
    const { listing } = this.library;
    const { found, ids, copies } = listing;
    const noun = isRanked(listing) ? ["match", "matches"] : ["photo"];
    const more = [
      ids.length > found.sure && `${number(ids.length - found.sure)} less sure`,
      copies && copiesCount(copies),
    ];
    const rest = more.filter(Boolean).join(" and ");
    return [h("b", counted(found.sure, ...noun)), rest && h("span", ` and ${rest}`)];
  }

  #buttons() {
    const { library } = this;
    const { listing, params } = library;
    const { found, ids, bursts } = listing;
    const orders = isRanked(listing)
      ? { "": "Best first", newest: "Newest first", oldest: "Oldest first" }
      : { "": "Newest first", oldest: "Oldest first" };
    const [areOpen, hasDoubtful] = [params.get("bursts") === "open", ids.length > found.sure];
    const doubtful = hasDoubtful
      ? ["Hide the less sure", { less_sure: null, top: null }]
      : [`Show ${number(found.less_sure)} less sure`, { less_sure: true }];
    return [
      found.less_sure > 0 &&
        ids.length > 0 &&
        h(
          "button.link",
          { id: "less-sure", onclick: () => this.#toggleDoubtful(doubtful[1]) },
          doubtful[0],
        ),
      ids.length > 0 && [
        menu("sort", "Order", orders, library),
        bursts.length > 0 &&
          action("bursts", "stack", areOpen ? "Stack bursts" : "Open bursts", () =>
            library.refine({ bursts: areOpen ? null : "open" }),
          ),
      ],
      String(params) && action("save-search", "bookmark", "Save search", () => saveSearch(library)),
      ids.length > 0 && [action("export", "download", "Export", () => this.#export()), this.choose],
    ];
  }

  async #export() {
    const { library } = this;
    await library.loaded; // The same click may have entered a date.
    if (library.listing?.ids.length) exportDialog(library.photos.stacks.photos);
  }

  async #toggleDoubtful(changes) {
    const { library } = this;
    await library.refine(changes, true);
    const { grid, stacks } = library.photos;
    const first = stacks.sections.at(-1);
    if (changes.less_sure && first?.note) grid.reveal(first.start);
  }
}
