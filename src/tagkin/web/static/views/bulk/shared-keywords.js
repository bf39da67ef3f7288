// The keywords that all or some photos of a group have.

import { fill, h } from "../../core/dom.js";
import { counted, keywordLabel, number } from "../../core/words.js";
import { iconButton, removableChip } from "../../parts/buttons.js";

const SHOWN_AT_FIRST = 16;
const SHOWN_AT_A_TIME = 100;

export function sharedKeywords({ onAdd, onRemove }) {
  const element = h("div.shared");
  let room = SHOWN_AT_FIRST;

  function chip([keyword, count], total) {
    const isOnSome = count < total;
    return removableChip(
      isOnSome ? "li.partial" : "li",
      keyword,
      () => onRemove(keyword),
      { "data-key": keyword },
      keywordLabel(keyword),
      isOnSome && h("small", number(count)),
      isOnSome && iconButton("plus", `Add ${keyword} to all`, () => onAdd(keyword)),
    );
  }

  /** `counts` has each keyword with the number of photos that have it, of `total`. */
  function show(counts, total) {
    const [onAll, onSome] = [true, false].map((isAll) =>
      counts.filter(([, count]) => (count === total) === isAll),
    );
    const list = (label, some) =>
      some.length > 0 && [
        total > 1 && h("h3", label),
        h(
          "ul.chips",
          { "aria-label": label },
          some.map((each) => chip(each, total)),
        ),
      ];
    const more = () => {
      room += SHOWN_AT_A_TIME;
      show(counts, total);
    };
    fill(
      element,
      list("On all", onAll),
      list("On some", onSome.slice(0, room)),
      onSome.length > room &&
        h("button.link", { onclick: more }, counted(onSome.length - room, "more keyword")),
    );
  }

  return { element, show };
}
