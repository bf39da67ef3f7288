// Where to write, and how many keywords.

import { h } from "../../core/dom.js";
import { debounced } from "../../core/events.js";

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
  function setMost() {
    if (most.reportValidity()) set({ max_keywords: Number(most.value) || null });
  }
  const most = h("input", {
    id: "most",
    type: "number",
    min: 1,
    max: 100_000,
    placeholder: "all",
    value: options.max_keywords ?? "",
    oninput: debounced(() => most.isConnected && setMost(), 300),
    onchange: setMost,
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
