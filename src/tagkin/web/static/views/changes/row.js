// What a write does, or did not do, to one file.

import { h } from "../../core/dom.js";
import { capitalised, keywordLabel } from "../../core/words.js";
import { fileRow } from "../../parts/file-row.js";

const text = ({ field, before, after }) =>
  h(
    "p.text-change",
    h("small", capitalised(field)),
    before && h("del", before),
    after && h("ins", after),
  );

export function changeRow({
  photo,
  target,
  embedded,
  added,
  removed,
  reordered,
  texts,
  outcome,
  reason,
  left,
  conflicts,
  completed,
}) {
  const isLeftOut = outcome === "failed" || outcome === "skipped";
  return fileRow(
    photo,
    target,
    conflicts.length ? "Conflict" : embedded ? "Inside the file" : "Sidecar",
    h(
      "div.chips",
      added.map((keyword) => h("ins.chip", "+ ", keywordLabel(keyword))),
      removed.map((keyword) => h("del.chip", "− ", keywordLabel(keyword))),
      completed && h("span.chip", "Completed from its file"),
      reordered && h("span.chip", "New order"),
    ),
    texts.map(text),
    left.length > 0 &&
      outcome !== "skipped" &&
      h("p.note", `Stays inside the file, where a sidecar cannot remove it: ${left.join(", ")}`),
    isLeftOut && h("p.reason", `${capitalised(outcome)}: ${reason}`),
  );
}
