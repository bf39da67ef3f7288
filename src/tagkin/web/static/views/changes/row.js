// What a write does, or did not do, to one file.

import { h } from "../../core/dom.js";
import { inPageWords } from "../../core/messages.js";
import { capitalised, keywordLabel } from "../../core/words.js";
import { fileRow } from "../../parts/file-row.js";

// A row of the waiting list must not read as a result of the last write.
const WHILE_WAITING = { skipped: "Waits", failed: "Could not be written" };

const text = ({ field, before, after }) =>
  h(
    "p.text-change",
    h("small", capitalised(field)),
    before && h("del", before),
    after ? h("ins", after) : h("span.note", "(removed)"),
  );

export function changeRow(change, isResult) {
  const { photo, target, embedded, added, removed, reordered, texts, outcome, reason, left } =
    change;
  const isLeftOut = outcome in WHILE_WAITING;
  const disputed = change.conflicts.map(({ field }) => field).join(" and ");
  const why = disputed ? `a conflict over the ${disputed}. Choose a side below.` : inPageWords(reason);
  const place = embedded ? "Inside the file" : /\.xmp$/i.test(target) && "Sidecar";
  return fileRow(
    photo,
    target,
    disputed ? "Conflict" : place,
    h(
      "div.chips",
      added.map((keyword) => h("ins.chip", "+ ", keywordLabel(keyword))),
      removed.map((keyword) => h("del.chip", "− ", keywordLabel(keyword))),
      reordered && h("span.chip", "New order"),
    ),
    texts.map(text),
    change.completed && h("p.note", "Brought up to date with what the photo's own file says."),
    left.length > 0 &&
      outcome !== "skipped" &&
      h("p.note", `Stays inside the file, where a sidecar cannot remove it: ${left.join(", ")}`),
    isLeftOut &&
      h(
        "p.reason",
        `${isResult ? capitalised(outcome) : WHILE_WAITING[outcome]}: ${why}`,
      ),
  );
}
