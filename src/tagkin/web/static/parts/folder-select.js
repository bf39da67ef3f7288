// A menu of the catalog's folders.

import { get } from "../core/api.js";
import { h } from "../core/dom.js";

/** The folders arrive a moment later, so that no view waits for them. */
export function folderSelect(chosen, noneLabel, onChoose, signal) {
  const select = h(
    "select",
    { id: "folder", "aria-label": "Folder", onchange: () => onChoose(select.value) },
    h("option", { value: "" }, noneLabel),
  );
  select.classList.toggle("set", Boolean(chosen));
  get("folders", {}, signal).then((folders) => {
    for (const { id, name } of folders) select.add(new Option(name, id, false, id === chosen));
  });
  return select;
}
