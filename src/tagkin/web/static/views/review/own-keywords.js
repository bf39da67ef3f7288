// The keywords that a photo has, in an order that can be changed.

import { fill, h } from "../../core/dom.js";
import { keywordLabel } from "../../core/words.js";
import { removableChip } from "../../parts/buttons.js";

export function ownKeywords({ onRemove, onReorder }) {
  const element = h("ul.chips", { "aria-label": "Keywords" });
  let keywords = [],
    dragged;

  function move(keyword, to) {
    if (!keywords.includes(keyword) || !keywords[to] || keywords[to] === keyword) return;
    onReorder(keywords.filter((other) => other !== keyword).toSpliced(to, 0, keyword));
  }

  function chip(keyword, index) {
    const attributes = {
      tabindex: -1,
      draggable: "true",
      "data-keyword": keyword,
      "data-key": keyword,
      ondragstart: () => (dragged = keyword),
      ondragend: () => (dragged = null),
      ondragover: (event) => dragged && event.preventDefault(),
      ondrop: () => move(dragged, index),
    };
    return removableChip("li", keyword, () => onRemove(keyword), attributes, keywordLabel(keyword));
  }

  /** The focus stays with its keyword, or else in its place. */
  function show(shown) {
    if (shown.join("\n") === keywords.join("\n")) return;
    const focused = document.activeElement.dataset.keyword;
    const place = Math.min(keywords.indexOf(focused), shown.length - 1);
    keywords = shown;
    fill(element, keywords.map(chip));
    if (!keywords.includes(focused)) element.children[place]?.focus();
  }

  return {
    element,
    show,
    shift: (keyword, step) => move(keyword, keywords.indexOf(keyword) + step),
  };
}
