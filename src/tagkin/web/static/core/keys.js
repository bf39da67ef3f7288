// Keyboard shortcuts, named as in "x", "Shift+3", "Ctrl+z" and "Shift+ArrowUp".

function isTyping(target) {
  return target.matches?.("textarea, select, input:not([type=checkbox], [type=radio])");
}

function nameOf(event) {
  // By position, since Shift changes what a digit key types. On many layouts that is "/".
  const digit = event.key !== "/" && /^Digit(\d)$/.exec(event.code)?.[1];
  const key = digit || (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  const shift = event.shiftKey && (digit || key.length > 1 || event.ctrlKey || event.metaKey);
  return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${shift ? "Shift+" : ""}${key}`;
}

addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && isTyping(target) && !target.closest("dialog")) target.blur();
});

/** The shortcuts hold until `signal` aborts, but not in a text field or under a dialog. */
export function bindKeys(shortcuts, signal) {
  const listener = (event) => {
    if (event.defaultPrevented || event.altKey || isTyping(event.target)) return;
    if (document.querySelector("dialog[open]")) return;
    const name = nameOf(event);
    if (!Object.hasOwn(shortcuts, name)) return;
    if (name === "Enter" && event.target.matches("a, button, summary")) return;
    event.preventDefault();
    // A key that is held down may move, but not decide.
    if (!event.repeat || name.includes("Arrow")) shortcuts[name](event);
  };
  addEventListener("keydown", listener, { signal });
}
