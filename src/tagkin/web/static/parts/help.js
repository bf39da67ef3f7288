// The list of keyboard shortcuts.

import { h } from "../core/dom.js";
import { ask } from "./dialog.js";

const SECTIONS = {
  Review: [
    ["Enter", "Accept the ticked suggestions, and go on"],
    ["1–9", "Tick or untick a suggestion"],
    ["Shift 1–9", "Reject a suggestion"],
    ["0", "Move the numbers to the next nine; with Shift, back"],
    ["N", "Untick all"],
    ["← →", "Previous or next photo, deciding nothing"],
    ["↑ ↓", "Move through keywords and suggestions"],
    ["A", "Accept that one"],
    ["X", "Reject or remove that one"],
    ["Shift ↑ ↓", "Move that keyword earlier or later"],
    ["K", "Add keywords, parted by commas"],
    ["Tab", "Take the first completion; → fills it in"],
    ["R", "Repeat the previous photo's keywords"],
    ["Ctrl C V", "Copy or paste keywords"],
    ["S", "Keyword sets"],
    ["H", "Give a hint"],
    ["T", "Edit the title"],
    ["C", "Edit the caption"],
    ["V", "Look closer"],
    ["M", "Find more like this"],
  ],
  "Selection and bulk": [
    ["B", "Edit the selected photos together, with Review's keys"],
    ["Ctrl C V", "Copy the keywords that all have, or paste on all"],
    ["E", "Export them"],
    ["Space", "Leave a photo out, or take it back in"],
    ["I", "Invert that"],
    ["Ctrl Enter", "Confirm"],
  ],
  Library: [
    ["← ↑ ↓ →", "Move through the photos; also Home, End, PageUp and PageDown"],
    ["Enter", "Open a photo"],
    ["Space", "Select a photo. With Shift, the arrows select a run"],
    ["D", "Select the photos of its date"],
    ["Ctrl A", "Select all"],
    ["S", "Open or close a burst, or a photo's copies"],
    ["M", "Find more like this"],
    ["F", "Go to the folders and counts, or back. The arrows move there, and open folders"],
    ["Ctrl V", "Search by a copied photo"],
  ],
  Viewer: [
    ["← →", "Previous or next photo; when zoomed, the arrows pan"],
    ["+ −", "Zoom in or out"],
    ["Z", "Actual size, or the whole photo"],
    ["Space", "Play a video or a Live Photo's clip"],
    ["I", "Show or hide the details"],
    ["M", "Find more like this"],
    ["T", "Tag this photo"],
  ],
  Everywhere: [
    ["/", "Search"],
    ["U", "Undo this tab's last action"],
    ["Esc", "Leave a field, or go back"],
    ["?", "Show this list"],
  ],
};

const keys = (names) => names.split(" ").map((name) => h("kbd", name));

const FIRST = { search: "Library", review: "Review", bulk: "Selection and bulk" };

/** The keys of what is on the screen come first. */
function ordered() {
  const view = document.querySelector(".rail [aria-current]")?.dataset.view;
  const first = document.querySelector(".lightbox") ? "Viewer" : (FIRST[view] ?? "Everywhere");
  return Object.entries(SECTIONS).sort(([a], [b]) => (b === first) - (a === first));
}

export function showHelp() {
  const sections = ordered().map(([title, rows]) =>
    h(
      "section",
      h("h3", title),
      h(
        "dl",
        rows.map(([names, text]) => [h("dt", keys(names)), h("dd", text)]),
      ),
    ),
  );
  return ask("Keyboard", h("div.help", { tabindex: 0, autofocus: true, role: "group", "aria-label": "Keys" }, h("div", sections)));
}
