// Text that is typed before its field is there waits for it, instead of running as shortcuts.

import { isTextField } from "./focus.js";

// The keys that open the fields for keywords, title, caption and hint.
const OPENS_FIELD = /^[ktch]$/i;
const CHARACTER = /^.$/u;
const NAMED = /^(Enter|Tab|Escape|Backspace|Arrow.*)$/;

let held = [];

const isWaiting = () =>
  !document.querySelector("dialog[open]") &&
  document.querySelector("main[aria-busy], .panel[aria-busy=true]");

/** A key that a script sends reaches the listeners, but the browser does not type it. */
function press(event) {
  const target = document.activeElement;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event)) || !isTextField(target)) return;
  if (CHARACTER.test(event.key)) document.execCommand("insertText", false, event.key);
  else if (event.key === "Backspace") document.execCommand("delete");
  else if (event.key === "Tab") {
    const fields = [...document.querySelectorAll("main :is(input, textarea)")].filter(isTextField);
    fields[fields.indexOf(target) + (event.shiftKey ? -1 : 1)]?.focus();
  }
}

function release() {
  if (isWaiting()) return requestAnimationFrame(release);
  const [first, ...rest] = held;
  held = [];
  press(first);
  // The view that came has no such field, and must not take the text for its shortcuts.
  if (isTextField(document.activeElement)) rest.forEach(press);
}

addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isHeld = held.length
      ? NAMED.test(key) || (CHARACTER.test(key) && !isCommand)
      : OPENS_FIELD.test(key) && !isCommand && !event.altKey && !isTextField(target) && isWaiting();
    if (!isHeld) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (held.push(event) === 1) requestAnimationFrame(release);
  },
  { capture: true },
);
// Whoever has given up waiting and clicks elsewhere did not mean the text for what opens there.
addEventListener("click", ({ target }) => held.length && target.closest("nav") && held.splice(1));
