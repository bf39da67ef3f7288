// The field for a hint, and what the hint was widened to.

import { fill, h } from "../../core/dom.js";
import { debounced } from "../../core/events.js";
import { inPageWords } from "../../core/messages.js";
import { leaf, percent } from "../../core/words.js";
import { icon } from "../../parts/icons.js";

const MOST_TERMS = 10;

/** `onType` comes with each key, and `onChange` when the keys have paused. */
export function hintField(value, { onType, onChange }) {
  const changeSoon = debounced(() => input.isConnected && onChange(), 90);
  const widened = h("p.widened", { "aria-live": "polite" });
  const input = h("input", {
    id: "hint",
    value,
    placeholder: "Hint, in any language",
    autocomplete: "off",
    maxlength: 2000,
    "aria-label": "Hint",
    oninput: () => {
      onType();
      changeSoon();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      input.blur();
    },
  });

  function show(widening) {
    const terms = Object.entries({ ...widening?.categories, ...widening?.keywords })
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_TERMS)
      .map(([name, weight]) => [h("bdi.term", { title: percent(weight) }, leaf(name)), " "]);
    fill(widened, terms.length > 0 && ["Widened to ", terms], widening && inPageWords(widening.note));
  }

  return { input, show, element: h("div.hinting", h("div.field", icon("hint"), input), widened) };
}
