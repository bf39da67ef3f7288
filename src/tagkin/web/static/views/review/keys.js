// The review's keyboard.

import { settled } from "../../core/actions.js";
import { PASS } from "../../core/keys.js";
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

  /** Undoing may go back to another photo, and what is typed meanwhile is meant for that. */
  function awaitUndo() {
    queueMicrotask(() => panel.waitFor(settled()));
    return PASS;
  }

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
    u: awaitUndo,
    "Ctrl+z": awaitUndo,
    m: findSimilar,
    v: enlarge,
    Escape: leave,
  };
}
