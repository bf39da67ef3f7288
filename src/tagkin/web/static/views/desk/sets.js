// Named sets of keywords: adding one to photos, and keeping, changing and deleting them.

import { act, actBy } from "../../core/actions.js";
import { get, remove } from "../../core/api.js";
import { fill, form, h } from "../../core/dom.js";
import { bindKeys } from "../../core/keys.js";
import { leaf } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { ask } from "../../parts/dialog.js";
import { formatKeywords, parseKeywords } from "../../parts/keyword-text.js";
import { numberKeys } from "./suggestion-list.js";

/** The name and keywords of a set that was typed and not kept. */
let unfinished = null;

/**
 * Gives `add` the set that is chosen. A new set starts from `current`. The `known` sets are shown at
 * once, so that the keys after a number are not lost in a dialog that waits for the server.
 * Resolves to the sets as they are then.
 */
export async function chooseSet(current, add, known = null) {
  // The dialog takes the keys at once, so a number may come before the sets do.
  const loading = get("sets");
  let sets = known ?? [];
  const list = h("ol.sets", { tabindex: -1, autofocus: true, "aria-label": "Sets" });
  const trouble = h("p.advice", { role: "alert", hidden: true });
  const save = h("button", { type: "submit" });
  const name = h("input", { id: "set-name", required: true, maxlength: 100, autocomplete: "off", oninput: drawSave });
  const keywords = h("textarea", { id: "set-keywords", required: true, rows: 3 });
  const editor = form(
    "form.set-editor",
    () => change(keep),
    h("label", "Name", name),
    h("label", "Keywords, parted by commas or lines", keywords),
    trouble,
    h("div.buttons", save),
  );
  const content = h("div.set-chooser", list, h("h3", "Keep a set"), editor);

  async function keep() {
    await act("PUT", "sets", { name: name.value, keywords: parseKeywords(keywords.value) });
    name.value = keywords.value = "";
  }

  async function change(work) {
    try {
      await work();
      sets = await get("sets");
      trouble.hidden = true;
    } catch (error) {
      fill(trouble, error.message);
      trouble.hidden = false;
    }
    draw();
  }

  function choose(set) {
    if (!set || !content.isConnected) return;
    content.closest("dialog").close();
    add(set.keywords);
  }

  function edit(set) {
    [name.value, keywords.value] = [set.name, formatKeywords(set.keywords)];
    drawSave();
    keywords.focus();
  }

  const row = (set, index) =>
    h(
      "li",
      { "data-key": set.name },
      h(
        "button.quiet",
        { onclick: () => choose(set) },
        h("kbd", { "aria-hidden": true }, index < 9 && index + 1),
        h("bdi", set.name),
        h("small", set.keywords.map(leaf).join(", ")),
      ),
      iconButton("edit", `Edit ${set.name}`, () => edit(set)),
      iconButton("trash", `Delete ${set.name}`, () =>
        change(() => actBy(() => remove("sets", { name: set.name }))),
      ),
    );

  function drawSave() {
    const isTaken = sets.some((set) => set.name.toLowerCase() === name.value.trim().toLowerCase());
    fill(save, isTaken ? "Replace this set" : "Keep this set");
  }

  function draw() {
    const none = "None yet. A set adds several keywords with one key, or by typing its name.";
    fill(list, sets.length ? sets.map(row) : h("li.note", none));
    drawSave();
  }

  [name.value, keywords.value] = unfinished ?? ["", formatKeywords(current)];
  if (known) draw();
  else drawSave();
  const loaded = loading.then((found) => {
    sets = found;
    draw();
  });
  const closing = new AbortController();
  bindKeys(
    numberKeys("", (number) =>
      sets[number - 1] ? choose(sets[number - 1]) : loaded.then(() => choose(sets[number - 1])),
    ),
    closing.signal,
    { within: content },
  );
  await ask("Keyword sets", content);
  closing.abort();
  unfinished = name.value ? [name.value, keywords.value] : null;
  await loaded;
  return sets;
}
