// The search box, with the example photos that are chosen, dropped or pasted.

import { link, upload } from "../../core/api.js";
import { fileButton, form, h } from "../../core/dom.js";
import { iconButton } from "../../parts/buttons.js";
import { icon } from "../../parts/icons.js";
import { imageLink } from "../../parts/images.js";

const EXAMPLES = {
  example: ["Example photo", (id) => link(`examples/${id}`)],
  like: ["More like this photo", imageLink],
  unlike: ["Fewer like this photo", imageLink],
};

export function searchBox(params, refine, signal) {
  const input = h("input", {
    id: "query",
    type: "search",
    value: params.get("q") ?? "",
    placeholder: "Search in any language, or drop a photo",
    autocomplete: "off",
    maxlength: 2000,
    "aria-label": "Search",
    onsearch: () => !input.value && params.has("q") && refine({ q: null }),
    onkeydown: (event) => {
      if (!["Escape", "ArrowDown"].includes(event.key)) return;
      event.preventDefault();
      input.blur();
    },
  });

  async function addExample(file) {
    if (!file) return;
    const { id } = await upload("POST", "examples", file);
    if (!signal.aborted)
      refine({ q: input.value.trim(), example: [...new Set([...params.getAll("example"), id])] });
  }

  const chips = Object.entries(EXAMPLES).map(([name, [label, source]]) =>
    params.getAll(name).map((id) => {
      const drop = () => refine({ [name]: params.getAll(name).filter((other) => other !== id) });
      const picture = h("img", { src: source(encodeURIComponent(id)), alt: label, title: label });
      return h(`span.example.${name}`, picture, iconButton("close", "Remove this example", drop));
    }),
  );
  const choose = { "aria-label": "Search by a photo", title: "Search by a photo" };
  const box = form(
    "form.search-box",
    () => refine({ q: input.value.trim() }),
    { role: "search" },
    icon("search"),
    chips,
    input,
    fileButton("button.round", choose, addExample, icon("photo")),
  );

  const listen = (type, listener) => addEventListener(type, listener, { signal });
  listen("paste", (event) => addExample(event.clipboardData.files[0]));
  listen("dragover", (event) =>
    box.classList.toggle("awaiting", event.dataTransfer.types.includes("Files")),
  );
  listen("dragleave", () => box.classList.remove("awaiting"));
  listen("drop", (event) => {
    box.classList.remove("awaiting");
    return addExample(event.dataTransfer.files[0]);
  });
  return box;
}
