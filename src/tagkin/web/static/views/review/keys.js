// The review's keyboard.

import { numberKeys } from "../desk/suggestion-list.js";

export function reviewKeys(panel, { step, findSimilar, enlarge, leave }) {
  const focused = () => document.activeElement.dataset;

  function moveFocus(by) {
    const stops = [...panel.element.querySelectorAll("[data-keyword], [data-suggestion]")];
    const at = stops.indexOf(document.activeElement);
    stops[at < 0 && by < 0 ? stops.length - 1 : at + by]?.focus();
  }

  const discard = () =>
    focused().keyword ? panel.remove(focused().keyword) : panel.reject(focused().suggestion);

  return {
    ...panel.list.shortcuts,
    ...panel.adding.shortcuts,
    ...panel.texts.shortcuts,
    ...numberKeys("Shift+", (number) => panel.reject(panel.list.numbered(number)?.keyword)),
    Enter: () => panel.acceptTicked(),
    "Ctrl+Enter": () => panel.acceptTicked(),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => moveFocus(-1),
    ArrowDown: () => moveFocus(1),
    "Shift+ArrowUp": () => panel.own.shift(focused().keyword, -1),
    "Shift+ArrowDown": () => panel.own.shift(focused().keyword, 1),
    a: () => focused().suggestion && panel.add([focused().suggestion]),
    x: discard,
    Delete: discard,
    Backspace: discard,
    h: () => panel.suggestions.hint.input.focus(),
    m: findSimilar,
    v: enlarge,
    Escape: leave,
  };
}
