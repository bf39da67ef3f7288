// Where to write, and how many keywords.

import { h } from "../../core/dom.js";

export function optionBar(options, set) {
  const place = (embed, label) =>
    h(
      "label",
      h("input", {
        id: `embed-${embed}`,
        type: "radio",
        name: "place",
        checked: options.embed === embed,
        onchange: () => set({ embed }),
      }),
      label,
    );
  const most = h("input", {
    id: "most",
    type: "number",
    min: 1,
    max: 100_000,
    placeholder: "all",
    value: options.max_keywords ?? "",
    onchange: () => most.reportValidity() && set({ max_keywords: Number(most.value) || null }),
  });
  return [
    h(
      "div.segments",
      { role: "radiogroup", "aria-label": "Where to write" },
      place(false, "XMP sidecars"),
      place(true, "Inside the files"),
    ),
    h("label.check", "Most keywords", most),
  ];
}
