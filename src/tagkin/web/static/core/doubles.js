// The second half of a double click or a doubled Enter must not act on what the first brought up.

import { controlOf, isTextField } from "./focus.js";

const DOUBLE_CLICK = 500;
const DOUBLE_ENTER = 300;
const SAME_SPOT = 6;

let click = null,
  isTail = false,
  enteredAt = -Infinity;

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** One control may be clicked again and again, unless it is the one that confirms. */
function followsClick({ target, timeStamp, detail, clientX, clientY }) {
  if (!click || (detail < 2 && timeStamp - click.timeStamp > DOUBLE_CLICK)) return false;
  if (Math.hypot(clientX - click.clientX, clientY - click.clientY) > SAME_SPOT) return false;
  const control = controlOf(target);
  return control !== click.control || Boolean(control?.matches(".primary"));
}

const listen = (type, listener) => addEventListener(type, listener, { capture: true });

listen("pointerdown", () => (enteredAt = -Infinity));
listen("mousedown", (event) => {
  isTail = event.button === 0 && followsClick(event);
  if (isTail) return ignore(event);
  const { timeStamp, clientX, clientY } = event;
  click = { timeStamp, clientX, clientY, control: controlOf(event.target) };
});
// A click made by the keyboard has no detail.
for (const type of ["click", "dblclick"])
  listen(type, (event) => isTail && event.detail > 0 && ignore(event));

listen("keydown", (event) => {
  if (["Control", "Meta", "Shift"].includes(event.key)) return;
  click = null;
  const entersText =
    isTextField(event.target) && event.target.value && !event.ctrlKey && !event.metaKey;
  if (event.key !== "Enter" || entersText) enteredAt = -Infinity;
  else if (event.repeat || event.timeStamp - enteredAt < DOUBLE_ENTER) ignore(event);
  else enteredAt = event.timeStamp;
});
