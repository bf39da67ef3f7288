// The controlled vocabulary that the catalog keeps.

import { act, actBy } from "../../core/actions.js";
import { get, upload } from "../../core/api.js";
import { busy, fileButton, h } from "../../core/dom.js";
import { counted, keywordLabel } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { save } from "../../parts/export.js";
import { icon } from "../../parts/icons.js";
import { caution, complain, tell, withdraw } from "../../parts/toasts.js";

async function mayReplace(kept, file) {
  const { keywords, first } = await upload("PUT", "vocabulary", file, { dry_run: true });
  const content = [
    h(
      "p",
      h("bdi", file.name),
      ` has ${counted(keywords, "keyword")}${keywords > first.length ? ", starting with" : ""}:`,
    ),
    h(
      "div.chips",
      first.map((keyword) => h("span.chip", keywordLabel(keyword))),
    ),
    h(
      "p",
      `It takes the place of the ${counted(kept.length, "keyword")} in use now. You can undo it.`,
    ),
  ];
  return ask("Replace the vocabulary?", content, { confirm: "Replace" });
}

async function load(kept, file) {
  withdraw("vocabulary");
  try {
    if (kept.length && !(await mayReplace(kept, file))) return;
    const { warnings } = await actBy(() => upload("PUT", "vocabulary", file));
    if (warnings.length) caution("The vocabulary is in use", warnings);
  } catch (error) {
    complain(error.message, null, "vocabulary");
  }
}

async function drop() {
  const text = h("p", "Photos keep their keywords. You can undo it.");
  if (await ask("Stop using the vocabulary?", text, { confirm: "Stop using it" }))
    await act("DELETE", "vocabulary");
}

async function exportList() {
  const made = await get("exports/keywords");
  save(made);
  const message = `Exported ${counted(made.count, "keyword")} for Lightroom`;
  if (!made.notices.length) return tell(message);
  caution(
    message,
    made.notices.map(({ place, message }) => (place ? `${place}: ${message}` : message)),
  );
}

export function vocabularyCard({ vocabulary, counts }) {
  const text = vocabulary.length
    ? `Suggestions come only from its ${counted(vocabulary.length, "keyword")}.`
    : "To get suggestions only from your own list, load one keyword a line, Lightroom's keyword export or a SKOS thesaurus.";
  return h(
    "section.card",
    h("h2", icon("tag"), "Vocabulary"),
    h("p", text),
    h(
      "div.buttons",
      fileButton(
        "button",
        { id: "load-vocabulary" },
        (file) => load(vocabulary, file),
        icon("upload"),
        vocabulary.length ? "Replace it" : "Load a vocabulary",
      ),
      counts.length > 0 &&
        h("button", { onclick: busy(exportList) }, icon("download"), "Export my keywords"),
      vocabulary.length > 0 && h("button.quiet", { onclick: drop }, "Stop using it"),
    ),
  );
}
