// The review's keyboard.

import { numberKeys } from "../../parts/suggestion-list.js";

export function reviewKeys(panel, { step, findSimilar, leave }) {
  const focused = () => document.activeElement.dataset;
  const focus = (id) => () => document.getElementById(id)?.focus();

  function moveFocus(by) {
    const stops = [...panel.element.querySelectorAll("[data-keyword], [data-suggestion]")];
    const at = stops.indexOf(document.activeElement);
    stops[at < 0 && by < 0 ? stops.length - 1 : at + by]?.focus();
  }

  const discard = () =>
    focused().keyword ? panel.remove(focused().keyword) : panel.reject(focused().suggestion);

  return {
    Enter: () => panel.acceptTicked(),
    ...numberKeys("", (index) => panel.list.toggle(index)),
    ...numberKeys("Shift+", (index) => panel.reject(panel.list.rows?.[index]?.keyword)),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => moveFocus(-1),
    ArrowDown: () => moveFocus(1),
    "Shift+ArrowUp": () => panel.own.shift(focused().keyword, -1),
    "Shift+ArrowDown": () => panel.own.shift(focused().keyword, 1),
    a: () => focused().suggestion && panel.add(focused().suggestion),
    x: discard,
    Delete: discard,
    Backspace: discard,
    k: focus("add"),
    h: focus("hint"),
    t: focus("title"),
    c: focus("caption"),
    m: findSimilar,
    Escape: leave,
  };
}
