// The arrow keys in the panel, whose lines are too many to go through by Tab.

const LINES = "summary, .facet, .link";

export const linesOf = (panel) =>
  [...panel.querySelectorAll(LINES)].filter((line) => line.checkVisibility());

/** Opens or closes a group, or the folders in a folder. */
function unfold(line, isOpen) {
  if (line.matches("summary")) line.parentElement.open = isOpen;
  else line.closest(".folder")?.querySelector(`[aria-expanded="${!isOpen}"]`)?.click();
}

export function walk(event) {
  const { target, key, altKey, metaKey } = event;
  if (!target.matches(LINES) || altKey || metaKey) return;
  const lines = linesOf(event.currentTarget);
  const at = lines.indexOf(target);
  const work = {
    ArrowDown: () => lines[at + 1]?.focus(),
    ArrowUp: () => lines[at - 1]?.focus(),
    Home: () => lines[0].focus(),
    End: () => lines.at(-1).focus(),
    ArrowRight: () => unfold(target, true),
    ArrowLeft: () => unfold(target, false),
  }[key];
  if (!work) return;
  event.preventDefault();
  work();
}
