// Searches that the catalog keeps under a name.

import { act, actBy } from "../../core/actions.js";
import { remove } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { iconButton } from "../../parts/buttons.js";
import { ask } from "../../parts/dialog.js";
import { complain } from "../../parts/toasts.js";
import { entry } from "./entry.js";
import { filtersOf } from "./filters.js";

const LONGEST_NAME = 100;

const sorted = (search) => {
  const params = new URLSearchParams(search);
  params.sort();
  return String(params);
};

async function keep(library, saving) {
  await act("POST", "searches", saving);
  await library.panel.load();
}

export async function saveSearch(library) {
  if (String(library.asked()) !== String(library.params)) await library.refine();
  const { params } = library;
  if (!String(params)) return complain("Search for something or choose a filter first.");
  if (params.has("example"))
    return complain("A search by a dropped photo cannot be saved, since that photo is not kept.");
  const example = params.has("like") && "Like a photo";
  const parts = [params.get("q"), example, ...filtersOf(library).map(({ label }) => label)];
  const input = h("input.wide", {
    value: parts.filter(Boolean).join(", ").slice(0, LONGEST_NAME),
    maxlength: LONGEST_NAME,
    autofocus: true,
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      input.closest("dialog").close("yes");
    },
  });
  const asking = ask("Save this search", h("label.naming", "Name", input), { confirm: "Save" });
  input.select();
  if (!(await asking)) return;
  const saving = { name: input.value.trim() || "Untitled", search: String(params) };
  try {
    await keep(library, saving);
  } catch (error) {
    if (error.status !== 409) throw error;
    if (await ask("Replace it?", h("p", error.message), { confirm: "Replace" }))
      await keep(library, { ...saving, replace: true });
  }
}

export function savedEntries(searches, library) {
  async function drop({ name }, { detail }) {
    await actBy(() => remove("searches", { name }));
    await library.panel.load();
    if (!detail && document.activeElement === document.body) library.panel.focus();
  }
  return searches.map((saved) =>
    h(
      "li",
      entry({
        key: `saved:${saved.name}`,
        label: saved.name,
        isChosen: sorted(saved.search) === sorted(library.params),
        onclick: () => library.open(new URLSearchParams(saved.search)),
      }),
      iconButton("close", `Remove the saved search ${saved.name}`, (event) => drop(saved, event)),
    ),
  );
}
