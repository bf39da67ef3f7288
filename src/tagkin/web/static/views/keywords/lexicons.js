// The dictionaries and wordnets that search translates with.

import { get, remove, upload } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { emit, on } from "../../core/events.js";
import { counted } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { ask } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { addLexicons, downloadLexicon } from "../../parts/lexicon-adding.js";
import { complain, tell, withdraw } from "../../parts/toasts.js";

// A FreeDict dictionary is an index and the text that it points into.
const DICTIONARY_PART = /\.(index|dict|dict\.dz)$/;

/** The files by the lexicon that they make up. */
const grouped = (files) =>
  Map.groupBy(files, ({ name }) => name.replace(DICTIONARY_PART, ".index")).values();

export function lexiconsCard(signal) {
  const list = h("ul.listed");
  const language = h(
    "select",
    { id: "lexicon-language", "aria-label": "Language of the lexicon" },
    h("option", { value: "" }, "Language"),
  );
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: load });

  async function draw() {
    const { lexicons, languages } = await get("lexicons", {}, signal);
    if (language.length === 1) {
      const byName = Object.entries(languages).sort((a, b) => a[1].localeCompare(b[1]));
      language.append(...byName.map(([code, name]) => new Option(name, code)));
    }
    function row({ name, language: code, entries }) {
      const label = `${name} (${languages[code] ?? code})`;
      return h(
        "li",
        h("span", h("b", languages[code] ?? code), " ", h("bdi", name)),
        h("small", counted(entries, "entry", "entries")),
        iconButton("close", `Remove ${label}`, () => drop(label, { name, language: code })),
      );
    }
    fill(list, lexicons.map(row));
  }

  async function drop(label, lexicon) {
    if (!(await ask(`Remove ${label}?`, h("p", "This cannot be undone."), { confirm: "Remove" })))
      return;
    await remove("lexicons", lexicon);
    tell(`Removed ${label}`);
    language.focus();
    emit("lexicons");
  }

  async function download() {
    if (!language.value) {
      language.focus();
      return tell("Choose the language first");
    }
    const name = language.selectedOptions[0].text;
    const text = h("p", "tagkin fetches it from the internet. Nothing about your photos is sent.");
    if (await ask(`Download the ${name} wordnet?`, text, { confirm: "Download" }))
      await downloadLexicon(language.value);
  }

  async function load() {
    const files = [...picker.files];
    picker.value = "";
    const refuse = (message) => complain(message, null, "lexicon");
    withdraw("lexicon");
    for (const [file, companion] of grouped(files)) {
      if (DICTIONARY_PART.test(file.name) && !companion) {
        refuse(`${file.name} is half a dictionary. Choose its .index and .dict.dz files together.`);
        continue;
      }
      const request = upload("POST", "lexicons", file, { language: language.value }, companion);
      await addLexicons(request).catch((error) => refuse(error.message));
    }
  }

  on("lexicons", draw, signal);
  draw();
  return h(
    "section.card",
    h("h2", icon("search"), "Lexicons"),
    h(
      "p",
      "They help search with rarer words in other languages. Download a wordnet, or add a two-column table or a FreeDict dictionary.",
    ),
    list,
    h(
      "div.buttons",
      language,
      h("button", { onclick: busy(download) }, icon("download"), "Download"),
      h("button", { onclick: () => picker.click() }, icon("upload"), "Add files"),
      picker,
    ),
  );
}
