// Keyboard shortcuts, named as in "x", "Shift+3", "Ctrl+z" and "Shift+ArrowUp".

import { isTextField } from "./focus.js";

const REPEATING = /Arrow|Page|^[-+=]$/;
const PRESSES = { Enter: "a, button, summary", " ": "button, summary, input" };
// What a browser reports for a key that an input method has taken.
const IME_KEY_CODE = 229;

const bindings = new Set();

const isTyping = (target) => isTextField(target) || target.matches?.("select");

/** What a key may mean: first the character that it types, then its place on the keyboard. */
function namesOf(event) {
  const { key = "", code = "", shiftKey } = event;
  const isAltGraph = event.getModifierState("AltGraph");
  if (event.altKey && !isAltGraph) return [];
  const ctrl = (event.ctrlKey && !isAltGraph) || event.metaKey ? "Ctrl+" : "";
  const shifted = (name) => `${ctrl}${shiftKey ? "Shift+" : ""}${name}`;
  const letter = (name) => (ctrl ? [shifted(name)] : [shifted(name), name]);
  if (/^[a-z]$/i.test(key)) return letter(key.toLowerCase());
  // Shift is how a French keyboard types a digit, and a German one "/".
  const typed = key.length === 1 && key !== " " ? ctrl + key : shifted(key);
  if (/^\d$/.test(key) || isAltGraph) return [typed];
  const [, digit, latin] = /^(?:Digit(\d)|Key([A-Z]))$/.exec(code) ?? [];
  if (digit) return [typed, shifted(digit)];
  const isOtherScript = /^(\p{L}|\p{M}|Process)$/u.test(key);
  return latin && isOtherScript ? letter(latin.toLowerCase()) : [typed];
}

// While a word is being composed, Enter, Esc and the arrows belong to the input method.
addEventListener(
  "keydown",
  (event) => {
    const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (isComposing && isTextField(event.target)) event.stopImmediatePropagation();
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.defaultPrevented) return;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;
  if (event.key === "Escape" && isTyping(target) && !dialog) return target.blur();
  const live = [...bindings]
    .reverse()
    .filter(({ within }) => (within?.closest("dialog") ?? null) === dialog);
  for (const name of namesOf(event)) {
    if (isTyping(target) && name !== "Ctrl+Enter") return;
    if (Object.hasOwn(PRESSES, name) && target.matches(PRESSES[name])) return;
    for (const { shortcuts } of live) {
      if (!Object.hasOwn(shortcuts, name)) continue;
      // A key that is held down may move, but not decide.
      const isHeld = event.repeat && !REPEATING.test(name);
      if (isHeld || shortcuts[name](event) !== PASS) return event.preventDefault();
    }
  }
});

/** A shortcut returns this to leave its key to an earlier binding, or to the browser. */
export const PASS = Symbol("pass");

/**
 * The shortcuts hold until `signal` aborts, and come before those bound earlier. In a text field
 * only "Ctrl+Enter" holds. Under a dialog only those hold that are bound `within` it.
 */
export function bindKeys(shortcuts, signal, { within } = {}) {
  if (signal?.aborted) return;
  const binding = { shortcuts, within };
  bindings.add(binding);
  signal?.addEventListener("abort", () => bindings.delete(binding));
}
