// History: the journal, newest first, in which any entry can be looked into and undone.

import { get } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { debounced, onOutdated, superseding } from "../../core/events.js";
import { note } from "../../core/router.js";
import { emptyState } from "../../parts/empty.js";
import { icon } from "../../parts/icons.js";
import { entryRow } from "./entry.js";

const PAGE = 50;
const MOST_RELOADED = 5000;
const GROUPS = {
  "": ["Everything"],
  decisions: ["Keywords and texts", "decide"],
  writes: ["Writes to files", "write"],
  outside: ["Other programs and tables", "outside", "table"],
  settings: ["Settings", "settings"],
  forgotten: ["Forgotten photos", "forget", "purge"],
};

function dayName(time) {
  const daysAgo = (days) => new Date(new Date().setDate(new Date().getDate() - days));
  const day = new Date(time);
  if (day.toDateString() === daysAgo(0).toDateString()) return "Today";
  if (day.toDateString() === daysAgo(1).toDateString()) return "Yesterday";
  return day.toLocaleDateString("en-GB", { dateStyle: "full" });
}

export async function historyView(params, signal) {
  const text = h("input", {
    id: "history-text",
    type: "search",
    maxlength: 200,
    placeholder: "Filter by words in these lines",
    "aria-label": "Filter the history",
    value: params.get("containing") ?? "",
    oninput: debounced(() => signal.aborted || narrow(), 200),
  });
  const group = h(
    "select",
    {
      "aria-label": "Kind of entry",
      value: params.get("show") in GROUPS ? params.get("show") : "",
      onchange: narrow,
    },
    Object.entries(GROUPS).map(([value, [label]]) => h("option", { value }, label)),
  );
  const list = h("ol.entries");
  const none = h("div");
  const older = h("button", { onclick: busy(showOlder) }, "Show older");
  // Rows last through a redraw, so that open details and the keyboard's place do too.
  const rows = new Map();
  let entries = [];
  const load = superseding(read, signal);

  async function read(lasting, limit, before) {
    const [, ...kind] = GROUPS[group.value];
    const asked = { limit: limit + 1, before, kind, containing: text.value.trim() };
    const found = await get("actions", asked, lasting);
    entries = [...(before ? entries : []), ...found.slice(0, limit)];
    draw();
    older.hidden = found.length <= limit;
  }

  function draw() {
    const wanted = entries.map((entry, index) => {
      if (!rows.has(entry.id)) rows.set(entry.id, entryRow(entry, signal));
      const day = dayName(entry.time);
      const startsDay = !index || day !== dayName(entries[index - 1].time);
      return rows.get(entry.id).update(entry, startsDay && day);
    });
    fill(list, wanted);
    const nothing =
      text.value || group.value
        ? emptyState("search", "No entry fits", "Try another word, or another kind of entry.")
        : emptyState(
            "check",
            "Nothing has changed yet",
            "Each change that you make is listed here.",
          );
    fill(none, !entries.length && nothing);
  }

  async function showOlder() {
    const shown = entries.length;
    await load(PAGE, entries.at(-1).id);
    list.children[shown]?.querySelector("summary").focus();
  }

  function narrow() {
    note("history", { containing: text.value.trim(), show: group.value });
    return load(PAGE);
  }

  const reload = () => load(Math.min(MOST_RELOADED, Math.max(PAGE, entries.length)));
  onOutdated(reload, signal);
  await load(PAGE);
  return h(
    "div.page.history",
    h(
      "header",
      h("p.heading", "History"),
      h("p", "Every change, whoever made it. Undo takes back one entry and leaves the others."),
      h("div.toolbar", h("div.field", icon("search"), text), group),
    ),
    none,
    list,
    h("div.buttons", older),
  );
}
