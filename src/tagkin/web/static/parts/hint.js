// The field for a hint, and what the hint was widened to.

import { fill, h } from "../core/dom.js";
import { debounced } from "../core/events.js";
import { leaf, percent, withCode } from "../core/words.js";
import { icon } from "./icons.js";

const MOST_TERMS = 10;

export function hintField(value, onChange) {
  const widened = h("p.widened", { "aria-live": "polite" });
  const input = h("input", {
    id: "hint",
    value,
    placeholder: "Hint, in any language",
    autocomplete: "off",
    maxlength: 2000,
    "aria-label": "Hint",
    oninput: debounced(() => input.isConnected && onChange(), 90),
    onkeydown: ({ key, isComposing }) =>
      !isComposing && ["Enter", "Escape"].includes(key) && input.blur(),
  });

  function show(widening) {
    const terms = Object.entries({ ...widening?.categories, ...widening?.keywords })
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_TERMS)
      .map(([name, weight]) => [h("bdi.term", { title: percent(weight) }, leaf(name)), " "]);
    fill(widened, terms.length > 0 && ["Widened to ", terms], widening && withCode(widening.note));
  }

  return { input, show, element: h("div", h("div.field", icon("hint"), input), widened) };
}
