// The search box, with the example photos that are chosen, dropped or pasted.

import { link, upload } from "../../core/api.js";
import { fileButton, fill, form, h } from "../../core/dom.js";
import { iconButton } from "../../parts/buttons.js";
import { icon } from "../../parts/icons.js";
import { imageLink, unshowable } from "../../parts/images.js";

const EXAMPLES = {
  example: ["Example photo", (id) => link(`examples/${id}`)],
  like: ["More like this photo", imageLink],
  unlike: ["Fewer like this photo", imageLink],
};

export class SearchBox {
  #examples = h("span.examples");
  #input = h("input", {
    id: "query",
    type: "search",
    placeholder: "Search in any language, or drop a photo",
    autocomplete: "off",
    maxlength: 2000,
    "aria-label": "Search",
    onsearch: () => !this.words && this.library.params.has("q") && this.library.refine(),
    onkeydown: (event) => {
      if (!["Escape", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      this.#input.blur();
      if (event.key === "ArrowDown") this.library.focusList();
    },
  });

  constructor(library) {
    this.library = library;
    const choose = { "aria-label": "Search by a photo", title: "Search by a photo" };
    this.element = form(
      "form.search-box",
      () => library.refine(),
      { role: "search" },
      icon("search"),
      this.#examples,
      this.#input,
      fileButton("button.round", choose, (file) => this.#addExample(file), icon("photo")),
    );
    const listen = (type, listener) => addEventListener(type, listener, { signal: library.signal });
    const expect = (isSo) => this.element.classList.toggle("awaiting", isSo);
    listen("paste", (event) => this.#addExample(event.clipboardData.files[0]));
    listen("dragover", (event) => expect(event.dataTransfer.types.includes("Files")));
    listen("dragleave", () => expect(false));
    listen("drop", (event) => (expect(false), this.#addExample(event.dataTransfer.files[0])));
  }

  get words() {
    return this.#input.value.trim();
  }

  /** Called as the search changes, not when its list arrives: by then the user may be typing. */
  draw() {
    const { library } = this;
    const words = library.params.get("q") ?? "";
    if (this.words !== words) this.#input.value = words;
    const chips = Object.entries(EXAMPLES).map(([name, [label, source]]) =>
      library.params.getAll(name).map((id) => {
        const drop = () => library.refine(library.toggled(name, id));
        const picture = h("img", {
          src: source(encodeURIComponent(id)),
          alt: label,
          title: label,
          onerror: () => picture.replaceWith(unshowable()),
        });
        return h(`span.example.${name}`, picture, iconButton("close", "Remove this example", drop));
      }),
    );
    fill(this.#examples, chips);
  }

  async #addExample(file) {
    if (!file || document.querySelector("dialog[open]")) return;
    const { id } = await upload("POST", "examples", file);
    const { library } = this;
    if (!library.signal.aborted)
      library.refine({ example: [...new Set([...library.params.getAll("example"), id])] });
  }
}
