// What the user is in the middle of, and how it outlasts a redraw.

const CONTROLS = "a, button, input, select, textarea, summary, label, [role=option], [tabindex]";
// A native menu or a drag can swallow the end of a press.
const LONGEST_PRESS = 1000;

export const isTextField = (element) =>
  element.matches?.("textarea, input:not([type=checkbox], [type=radio], [type=file])");

export const controlOf = (target) => target.closest?.(CONTROLS);

/** By field, the text that was typed and has not been entered yet. */
const unentered = new WeakMap();
const waiting = new Map();
let held = null,
  timer,
  isQuiet = false;

const listen = (types, listener) =>
  types.split(" ").forEach((type) => addEventListener(type, listener, { capture: true }));

function release() {
  clearTimeout(timer);
  held = null;
  const redraws = [...waiting.values()];
  waiting.clear();
  redraws.forEach((redraw) => redraw());
}

function releaseIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(release, milliseconds);
}

listen("blur focusout change", (event) => isQuiet && event.stopImmediatePropagation());
listen("input", ({ target }) => unentered.set(target, target.value));
listen("change", ({ target }) => unentered.delete(target));
listen("mousedown", ({ target }) => {
  release();
  held = target.closest("a, button, input, summary, label");
  releaseIn(LONGEST_PRESS);
});
// Between two fields nothing has the focus, so a redraw could not hand it on.
listen("keydown", ({ key, target }) => {
  if (key !== "Tab" || !isTextField(target)) return;
  held = target;
  releaseIn(0);
});
listen("compositionstart", ({ target }) => {
  clearTimeout(timer);
  held = target;
});
listen("click", () => {
  held = null; // What the click itself redraws does not wait.
  releaseIn(0);
});
listen("mouseup dragend compositionend", () => releaseIn(0));

/** Redraws at once, unless that would remove a button that is down or a half-composed word. */
export function whenFree(element, kept, redraw) {
  const wouldGo =
    held && held !== element && element.contains(held) && !kept.some((node) => node.contains(held));
  if (wouldGo) return void waiting.set(element, redraw);
  waiting.delete(element);
  redraw();
}

/** Moves nodes about without a field taking that for the user's leaving it. */
export function quietly(move) {
  isQuiet = true;
  try {
    move();
  } finally {
    isQuiet = false;
  }
}

const identity = (control) =>
  JSON.stringify([
    control.tagName,
    control.id ||
      control.dataset.key || [
        control.closest("[data-key], [data-id]")?.dataset,
        control.ariaLabel ?? control.textContent,
        control.name,
      ],
  ]);

/** The one control among `nodes` that stands for this one, if there is just one. */
export function successorOf(control, nodes) {
  if (nodes.some((node) => node.contains(control))) return control;
  const wanted = identity(control);
  const found = nodes
    .filter((node) => node instanceof Element)
    .flatMap((node) => [node, ...node.querySelectorAll(control.tagName)])
    .filter((other) => identity(other) === wanted);
  return found.length === 1 ? found[0] : null;
}

/** Browsers tell of a change only in the element that it was typed into. */
function inherit(field, text) {
  const isChanged = field.value !== text;
  field.value = text;
  unentered.set(field, text);
  const enter = () =>
    unentered.get(field) === text && field.dispatchEvent(new Event("change", { bubbles: true }));
  if (!isChanged) return;
  field.addEventListener("blur", enter, { once: true });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && enter());
}

/** Gives `successor` the focus, and the caret and unentered text that `control` had. */
export function handOver(control, successor) {
  if (document.activeElement === successor) return;
  const { value, selectionStart, selectionEnd, selectionDirection } = control;
  successor.focus({ preventScroll: true });
  if (!isTextField(control)) return;
  if (unentered.get(control) === value) inherit(successor, value);
  if (selectionStart !== null && successor.value === value)
    successor.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
}
