// The controlled vocabulary that the catalog keeps.

import { remove, upload } from "../../core/api.js";
import { fileButton, h } from "../../core/dom.js";
import { render } from "../../core/router.js";
import { counted } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { tell } from "../../parts/toasts.js";

async function load(file) {
  const { keywords } = await upload("PUT", "vocabulary", file);
  tell(`Loaded a vocabulary of ${counted(keywords, "keyword")}`);
  await render();
}

async function drop() {
  const text = h(
    "p",
    "Photos keep their keywords. To use the vocabulary again, you will need its file.",
  );
  if (!(await ask("Stop using the vocabulary?", text, { confirm: "Stop using it" }))) return;
  await remove("vocabulary");
  await render();
}

export function vocabularyCard({ vocabulary }) {
  const text = vocabulary.length
    ? `Only its ${counted(vocabulary.length, "keyword")} are suggested.`
    : "To get suggestions only from your own list, load one keyword a line, or Lightroom's keyword export.";
  return h(
    "section.card",
    h("h2", icon("tag"), "Vocabulary"),
    h("p", text),
    h(
      "div.buttons",
      fileButton(
        "button",
        {},
        load,
        icon("upload"),
        vocabulary.length ? "Replace it" : "Load a vocabulary",
      ),
      vocabulary.length > 0 && h("button.quiet", { onclick: drop }, "Stop using it"),
    ),
  );
}
