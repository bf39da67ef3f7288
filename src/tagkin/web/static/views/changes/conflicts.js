// Photos on which the catalog and the files disagree, and choosing a side.

import { act } from "../../core/actions.js";
import { busy, h } from "../../core/dom.js";
import { capitalised, counted, keywordLabel } from "../../core/words.js";
import { fileRow } from "../../parts/file-row.js";

function side(value) {
  if (!value.length) return h("span.note", "(none)");
  if (!Array.isArray(value)) return h("bdi", value);
  const chips = value.map((keyword) => h("span.chip", keywordLabel(keyword)));
  return h("div.chips", chips);
}

const sides = ({ field, mine, theirs }) => [
  h("small", capitalised(field)),
  h("dl", h("dt", "Mine"), h("dd", side(mine)), h("dt", "Theirs"), h("dd", side(theirs))),
];

/** `changes` are those on this page, of `total` in all. */
export function conflictList(changes, total, onSettled) {
  function choices(photos, suffix = "") {
    const button = (prefer, label) => {
      const settle = () => act("POST", "conflicts/settle", { prefer, photos }).then(onSettled);
      return h("button", { onclick: busy(settle) }, label, suffix);
    };
    return h("div.buttons", button("mine", "Keep mine"), button("theirs", "Take theirs"));
  }
  const row = ({ photo, target, conflicts }) =>
    fileRow(photo, target, "", conflicts.map(sides), choices([photo]));
  return (
    changes.length > 0 &&
    h(
      "section.conflicts",
      h("h2", `${counted(total, "photo")} with a conflict`),
      h("p.note", "Mine is in the catalog, theirs in the file. Choosing writes no file."),
      total > 1 && choices(null, " for all"),
      h("ul.changes", changes.map(row)),
    )
  );
}
