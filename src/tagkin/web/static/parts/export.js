// Exporting photos: for an agency, as a plain table, or into the user's own table.

import { get, send, upload } from "../core/api.js";
import { busy, fileButton, fill, h } from "../core/dom.js";
import { inPageWords } from "../core/messages.js";
import { baseName, capitalised, counted } from "../core/words.js";
import { ask } from "./dialog.js";
import { icon } from "./icons.js";

const NOTICES_AT_A_TIME = 200;
const COLUMNS = ["file", "title", "caption", "keywords"];

/** Hands the browser a file that an export route has made. */
export function save({ name, content }) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const address = URL.createObjectURL(new Blob([bytes]));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function noticeList(notices) {
  // Those about the whole file come first, where they are seen.
  const rest = notices.toSorted((a, b) => Boolean(a.place) - Boolean(b.place));
  const row = ({ place, message, photo }) =>
    h(
      "li",
      place && h("bdi", { title: place }, photo ? baseName(place) : place),
      h("span", capitalised(inPageWords(message))),
    );
  const more = h("li", h("button.link", { onclick: addSome }, "Show more"));
  const list = h("ul.notices", { tabindex: 0, "aria-label": "To look at first" }, more);
  function addSome() {
    more.before(...rest.splice(0, NOTICES_AT_A_TIME).map(row));
    if (!rest.length) more.remove();
  }
  addSome();
  return list;
}

function readyFile(made, what) {
  const saved = h("span.note");
  const download = () => {
    save(made);
    fill(saved, "Sent to your browser's downloads.");
  };
  return [
    h(
      "p",
      h("bdi", h("b", made.name)),
      ` has ${what}. `,
      made.notices.length > 0 && `${counted(made.notices.length, "thing")} to look at first:`,
    ),
    made.notices.length > 0 && noticeList(made.notices),
    h(
      "div.buttons",
      h("button.primary", { onclick: download }, icon("download"), "Download"),
      saved,
    ),
  ];
}

function agencyFormat({ key, name, text, longest_text, fewest_keywords, most_keywords }, photos) {
  const cap = h("input", { type: "checkbox" });
  return {
    name,
    about: `${fewest_keywords} to ${most_keywords} keywords, and a ${text} of up to ${longest_text} characters`,
    options: h("label.check", cap, `Keep only each photo's first ${most_keywords} keywords`),
    make: () =>
      send("POST", "exports/agency", {
        agency: key,
        photos,
        max_keywords: cap.checked ? most_keywords : null,
      }),
  };
}

function tableFormat(onChosen) {
  let table;
  const headers = COLUMNS.map((name) =>
    h("input", { name, maxlength: 200, placeholder: "found by itself" }),
  );
  const choose = (file) => {
    table = file;
    return onChosen();
  };
  return {
    name: "Your own table",
    about: "A copy of it with keywords, titles and captions up to date, in all its rows",
    options: [
      h(
        "div.buttons",
        fileButton("button", {}, choose, icon("upload"), "Choose a CSV file or workbook"),
      ),
      h(
        "details",
        h("summary", "Name the columns"),
        h(
          "div.columns",
          headers.map((input) => h("label", capitalised(input.name), input)),
        ),
      ),
    ],
    make: () =>
      table &&
      upload(
        "POST",
        "exports/table",
        table,
        Object.fromEntries(headers.map(({ name, value }) => [name, value.trim()])),
      ),
    describe: (count) => `${counted(count, "row")} changed`,
  };
}

/** Offers every export of these photo ids, or with none given of all photos. */
export async function exportDialog(ids = null) {
  const photos = ids && [...ids];
  const formats = [
    {
      name: "Plain CSV",
      about: "A row for each file, with its keywords, texts and facts",
      make: () => send("POST", "exports/csv", { photos }),
    },
    ...(await get("exports/agencies")).map((agency) => agencyFormat(agency, photos)),
    tableFormat(prepare),
  ];
  const options = h("div.export-options", {
    onchange: ({ target }) => target.type === "file" || prepare(),
  });
  const result = h("div.export-result", { "aria-live": "polite" });
  let format, latest;

  async function prepare() {
    const attempt = (latest = {});
    const { make, describe = (count) => counted(count, "photo") } = format;
    fill(result, h("p.note.waiting", "Preparing the file…"));
    let content;
    try {
      const made = await make();
      content = made && readyFile(made, describe(made.count));
    } catch (error) {
      const again = h("button", { onclick: busy(prepare) }, "Try again");
      content = [h("p.reason", { role: "alert" }, error.message), h("div.buttons", again)];
    }
    if (attempt === latest) fill(result, content);
  }

  function choose(chosen) {
    format = chosen;
    localStorage.setItem("export format", format.name);
    fill(options, format.options);
    return prepare();
  }

  const first =
    formats.find(({ name }) => name === localStorage.getItem("export format")) ?? formats[0];
  const choice = (each) =>
    h(
      "label",
      h("input", {
        type: "radio",
        name: "format",
        checked: each === first,
        autofocus: each === first,
        onchange: () => choose(each),
      }),
      h("b", each.name),
      h("small", each.about),
    );
  choose(first);
  const title = `Export ${photos ? counted(photos.length, "photo") : "all photos"}`;
  const choices = h(
    "div.formats",
    { role: "radiogroup", "aria-label": "Format" },
    formats.map(choice),
  );
  await ask(title, h("div.export", choices, h("div.export-file", options, result)));
}
