// The dictionaries and wordnets that search translates with.

import { get, remove, send, upload } from "../../core/api.js";
import { busy, fileButton, fill, h } from "../../core/dom.js";
import { withProgress } from "../../core/status.js";
import { counted } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { ask } from "../../parts/dialog.js";
import { icon } from "../../parts/icons.js";
import { complain, tell } from "../../parts/toasts.js";

export function lexiconsCard(signal) {
  const list = h("ul.lexicons");
  const language = h(
    "select",
    { "aria-label": "Language of the lexicon" },
    h("option", { value: "" }, "Language"),
  );

  async function draw() {
    const { lexicons, languages } = await get("lexicons", {}, signal);
    if (language.length === 1) {
      const byName = Object.entries(languages).sort((a, b) => a[1].localeCompare(b[1]));
      language.append(...byName.map(([code, name]) => new Option(name, code)));
    }
    const row = ({ name, language: code, entries }) =>
      h(
        "li",
        h("span", h("b", languages[code] ?? code), " ", h("bdi", name)),
        h("small", counted(entries, "entry", "entries")),
        iconButton("close", `Remove ${name}`, () => drop(name)),
      );
    fill(list, lexicons.map(row));
  }

  async function added(request) {
    const { lexicons, warnings } = await withProgress(request);
    tell(`Added ${counted(lexicons.length, "lexicon")}`);
    warnings.slice(-3).forEach((warning) => complain(warning));
    await draw();
  }

  async function drop(name) {
    if (!(await ask(`Remove ${name}?`, h("p", "This cannot be undone."), { confirm: "Remove" })))
      return;
    await remove("lexicons", { name });
    await draw();
  }

  async function download() {
    if (!language.value) return complain("Choose the language first.");
    const name = language.selectedOptions[0].text;
    const text = h("p", "tagkin fetches it from the internet. Nothing about your photos is sent.");
    if (await ask(`Download the ${name} wordnet?`, text, { confirm: "Download" })) {
      await added(send("POST", "lexicons/download", { language: language.value }));
    }
  }

  const load = (file) => added(upload("POST", "lexicons", file, { language: language.value }));
  draw();
  return h(
    "section.card",
    h("h2", icon("search"), "Lexicons"),
    h(
      "p",
      "They help search with rarer words in other languages. Add a two-column table, a wordnet, or an archive of FreeDict dictionaries.",
    ),
    list,
    h(
      "div.buttons",
      language,
      fileButton("button", {}, load, icon("upload"), "Add a file"),
      h("button", { onclick: busy(download) }, icon("download"), "Download"),
    ),
  );
}
