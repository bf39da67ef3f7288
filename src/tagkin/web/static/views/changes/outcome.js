// What a write, or a trial of one, came to.

import { h } from "../../core/dom.js";
import { inPageWords } from "../../core/messages.js";
import { counted, number } from "../../core/words.js";
import { changeRow } from "./row.js";

const OUTCOMES = {
  written: "written",
  pending: "can be written",
  skipped: "skipped",
  failed: "failed",
};

export function outcome(
  { counts, left_out: leftOut, notes, unlisted, changed_elsewhere: merged },
  isTrial,
) {
  const words = isTrial
    ? { ...OUTCOMES, skipped: "would be skipped", failed: "would fail" }
    : OUTCOMES;
  const parts = Object.entries(words)
    .filter(([name]) => counts[name])
    .map(([name, text]) => `${counted(counts[name], "file")} ${text}`);
  const unshown = (counts.skipped ?? 0) + (counts.failed ?? 0) - leftOut.length;
  return h(
    leftOut.length || unlisted ? "section.outcome.trouble" : "section.outcome",
    h("h2", parts.join(", ") || "No file was written"),
    unlisted > 0 &&
      h(
        "p",
        `Left out ${counted(unlisted, "photo")} that changed after the list was drawn. The list below is up to date.`,
      ),
    merged > 0 &&
      h("p", `Other programs had changed ${counted(merged, "photo")}, which tagkin took in first.`),
    notes.map((text) => h("p.note", inPageWords(text))),
    leftOut.length > 0 &&
      h(
        "ul.changes",
        leftOut.map((change) => changeRow(change, true)),
      ),
    unshown > 0 && h("p.note", `The other ${number(unshown)} are in the list below.`),
  );
}
