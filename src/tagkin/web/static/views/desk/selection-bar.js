// What can be done with the photos that are selected in a grid.

import { act, settled } from "../../core/actions.js";
import { send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { debounced, on } from "../../core/events.js";
import { bindKeys, PASS } from "../../core/keys.js";
import { go } from "../../core/router.js";
import { store } from "../../core/stored.js";
import { number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { exportDialog } from "../../parts/export.js";
import { keywordClipboard } from "./clipboard.js";
import { chooseSet } from "./sets.js";

/** Opens the editor of several photos. */
export function editTogether(ids) {
  store("selection", ids);
  return go("bulk", { selection: ids.length }, { cameFromPage: true });
}

/** Shown while `ids()` has any. It follows the event "selected". `selectAll` may be left out. */
export function selectionBar({ ids, clear, selectAll, signal }) {
  const [count, note] = [h("strong", { "aria-live": "polite" }), h("small")];
  const selected = () => [...ids()];
  /** The keywords that all of them have, fetched ahead, since copying cannot wait. */
  let common = null;
  let latest;

  const addTo = (photos) => (accept) =>
    act("POST", "decisions", { decisions: [{ photos, accept }] });
  const clipboard = keywordClipboard({
    keywords: () => common,
    add: (keywords) => addTo(selected())(keywords),
    isActive: () => !bar.hidden,
    signal,
  });
  const edit = () => editTogether(selected());
  const save = () => exportDialog(selected());
  const bar = h(
    "div.selection-bar",
    { role: "group", "aria-label": "Selection" },
    iconButton("close", "Clear the selection", () => clear()),
    h("span.tally", count, note),
    selectAll && h("button.quiet", { onclick: () => selectAll() }, "Select all"),
    iconButton("copy", "Copy the keywords", clipboard.copy),
    iconButton("paste", "Paste keywords", clipboard.paste),
    iconButton("sets", "Keyword sets", () => chooseSet(common ?? [], addTo(selected()))),
    iconButton("download", "Export the selection", save),
    h("button.primary", { onclick: edit }, "Keyword these", h("kbd", { "aria-hidden": true }, "B")),
  );

  async function read() {
    const photos = (latest = selected());
    if (!photos.length || signal.aborted) return;
    await settled();
    const { keywords, copies } = await send("POST", "selection", { photos }, signal);
    if (photos !== latest) return;
    common = keywords.filter(([, count]) => count === photos.length).map(([keyword]) => keyword);
    fill(note, copies > 0 && "without copies");
  }
  const readSoon = debounced(read, 150);

  function draw() {
    const { length } = selected();
    bar.hidden = !length;
    fill(count, `${number(length)} selected`);
    common = latest = null;
    return length === 1 ? read() : readSoon();
  }

  const ifAny = (run) => () => (bar.hidden ? PASS : run());
  bindKeys({ Escape: ifAny(clear), b: ifAny(edit), e: ifAny(save) }, signal);
  on("selected", draw, signal);
  on("changed", readSoon, signal);
  draw();
  return bar;
}
