// One entry of the journal, which opens to what it did to each file.

import { undo } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { capitalised } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { fileRow } from "../../parts/file-row.js";
import { icon } from "../../parts/icons.js";

const DETAILS_AT_A_TIME = 50;
const KINDS = {
  decide: ["tag", "Keywords and texts"],
  write: ["write", "Write"],
  outside: ["refresh", "Another program"],
  table: ["upload", "Table"],
  settings: ["hint", "Settings"],
  forget: ["folder", "Forgotten photos"],
  purge: ["warning", "Erased photos"],
};

function detailRow({ file, photo, change }) {
  const text = h("p", capitalised(change));
  return file ? fileRow(photo, file, "", text) : h("li.setting", text);
}

function mayUndo({ kind, summary }) {
  if (kind !== "write") return true;
  const text =
    "Each file becomes what it was before, and new sidecars are deleted. Files that have changed since are left alone. Your keywords stay in the catalog, ready to be written again.";
  return ask(`Undo “${capitalised(summary)}”?`, h("p", text), { confirm: "Restore the files" });
}

export function entryRow(entry, signal) {
  const [iconName, kindName] = KINDS[entry.kind];
  const [heading, summary, state] = [h("h2"), h("span.what"), h("div.state")];
  const files = h("ul.changes");
  const more = h("button.link", { hidden: true, onclick: busy(addDetails) }, "Show more");
  const clock = new Date(entry.time).toLocaleTimeString("en-GB", { timeStyle: "short" });
  const opener = h(
    "summary",
    h("time", { datetime: entry.time }, clock),
    h("span.kind", { role: "img", "aria-label": kindName, title: kindName }, icon(iconName)),
    summary,
    h("small", `Entry ${entry.id}`),
  );
  const details = h(
    "details",
    { ontoggle: () => (details.open ? addDetails() : fill(files)) },
    opener,
    files,
    more,
  );
  const element = h("li.entry", heading, h("div", details, state));
  let isUndone;

  async function addDetails() {
    const offset = files.children.length;
    const asked = { offset, limit: DETAILS_AT_A_TIME + 1 };
    const found = await get(`actions/${entry.id}/details`, asked, signal);
    if (!details.open || files.children.length !== offset) return;
    files.append(...found.slice(0, DETAILS_AT_A_TIME).map(detailRow));
    more.hidden = found.length <= DETAILS_AT_A_TIME;
    if (!files.children.length) fill(files, h("li.setting.note", "Its files are no longer on record."));
  }

  async function takeBack() {
    if ((await mayUndo(entry)) && (await undo(entry.id))) opener.focus();
  }

  function update({ summary: text, undone }, day) {
    fill(heading, day);
    heading.hidden = !day;
    fill(summary, capitalised(text));
    if (undone === isUndone) return element;
    isUndone = undone;
    element.classList.toggle("undone", undone);
    const button = h("button", { "aria-label": `Undo: ${text}`, onclick: busy(takeBack) }, "Undo");
    const remark = undone ? "Undone" : entry.kind === "purge" && "For good";
    fill(state, remark ? h("span.note", remark) : button);
    return element;
  }

  return { update };
}
