// Photos on which the catalog and the files disagree, side by side, and choosing a side.

import { busy, h } from "../../core/dom.js";
import { capitalised, counted, keywordLabel } from "../../core/words.js";
import { fileRow } from "../../parts/file-row.js";

/** Keywords that the other side lacks stand out. */
function side(value, other) {
  if (!value.length) return h("span.note", "(none)");
  if (!Array.isArray(value)) return h("bdi", value);
  const shared = new Set(other.map((keyword) => keyword.toLowerCase()));
  const chip = (keyword) =>
    h(shared.has(keyword.toLowerCase()) ? "span.chip" : "mark.chip", keywordLabel(keyword));
  return h("div.chips", value.map(chip));
}

/** `changes` are those on this page, of `total` in all. `settle` takes a side and photos. */
export function conflictList(changes, total, settle) {
  const button = (prefer, photos, label) =>
    h(
      "button",
      { "data-key": `${prefer} ${photos}`, onclick: busy(() => settle(prefer, photos)) },
      label,
    );

  function row({ photo, target, conflicts }) {
    const column = (own, other, whose, label) =>
      h(
        "div.side",
        h(
          "dl",
          conflicts.map((each) => [
            h("dt", `${capitalised(each.field)} ${whose}`),
            h("dd", side(each[own], each[other])),
          ]),
        ),
        button(own, [photo], label),
      );
    const mine = column("mine", "theirs", "in tagkin", "Keep mine");
    const theirs = column("theirs", "mine", "in the file", "Take theirs");
    return fileRow(photo, target, "", h("div.sides", mine, theirs));
  }

  return (
    changes.length > 0 &&
    h(
      "section.conflicts",
      h(
        "header",
        h(
          "div",
          h("h2", `${counted(total, "photo")} with a conflict`),
          h(
            "p.note",
            "Another program changed what you changed too. Choosing a side writes no file.",
          ),
        ),
        total > 1 &&
          h(
            "div.buttons",
            button("mine", null, "Keep mine for all"),
            button("theirs", null, "Take theirs for all"),
          ),
      ),
      h("ul.changes", changes.map(row)),
    )
  );
}
