// The folders that are indexed: adding and removing them, and keeping parts of them out.

import { actBy } from "../../core/actions.js";
import { get, remove, send } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { emit, on } from "../../core/events.js";
import { render } from "../../core/router.js";
import { refreshStatus } from "../../core/status.js";
import { counted } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { icon } from "../../parts/icons.js";
import { folderChooser } from "./chooser.js";

export const ELSEWHERE =
  "Folders can be added only on the machine that tagkin runs on, with localhost in the address, or through a tunnel.";

export async function addFolder(key) {
  await send("POST", "indexed-folders", { key });
  await refreshStatus();
}

/** The path that a pattern was made from, or else the pattern. */
const shown = (pattern) => pattern.replace(/^\//, "").replace(/\[([[*?])\]/g, "$1");

export function openFolders() {
  const title = h("h2", { id: "folders-title" });
  const body = h("div.body");
  const closing = new AbortController();
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h(
    "dialog.folders",
    { "aria-labelledby": "folders-title", onclose: closed },
    h("header", title, close),
    body,
  );
  let isListed = true,
    hasChanged = false,
    news = "";

  function closed() {
    closing.abort();
    dialog.remove();
    if (hasChanged) render();
  }

  function show(heading, ...content) {
    fill(title, heading);
    fill(body, content);
    if (dialog.contains(document.activeElement)) return;
    (isListed ? close : body.querySelector("input, button")).focus();
  }

  function back(message = "") {
    [isListed, news] = [true, message];
    return list();
  }

  async function change(work, message) {
    await work();
    hasChanged = true;
    await Promise.all([refreshStatus(), back(message)]);
  }

  /** A toast would lie under the dialog. */
  const orSay = (work) => busy(() => work().catch((error) => list(error.message)));
  const backButton = (label) => h("button", { onclick: () => back() }, label);

  function add() {
    isListed = false;
    const choose = (key) => change(() => addFolder(key), "Added. Its photos appear as they are found.");
    show("Add a folder", folderChooser({ label: "Add this folder", choose, buttons: backButton("Back") }));
  }

  function keepOut(place) {
    isListed = false;
    const choose = (key) =>
      change(() => actBy(() => send("POST", "exclusions", { key })), "Kept out. No file was touched.");
    show(
      "Keep a folder out",
      h("p.note", "Its photos leave the catalog and are not indexed again, until you take it back in."),
      folderChooser({ label: "Keep this folder out", choose, top: place, buttons: backButton("Back") }),
    );
  }

  function confirmRemoval({ place, photos }) {
    isListed = false;
    const request = () => actBy(() => remove("indexed-folders", { key: place.key }));
    show(
      "Remove this folder?",
      h("p", h("bdi", place.path)),
      h(
        "p.note",
        `Its ${counted(photos, "photo leaves", "photos leave")} the catalog. No file is touched. `,
        "Undo, also later under History, brings them back with their keywords.",
      ),
      h(
        "div.buttons",
        backButton("Cancel"),
        h("button.primary", { onclick: orSay(() => change(request, `Removed ${place.name}.`)) }, "Remove"),
      ),
    );
  }

  function exclusionRow(place, { pattern, key }, mayAdd) {
    const request = async () => {
      await remove("exclusions", { key: place.key, pattern: key });
      emit("changed");
    };
    const takeBack = orSay(() => change(request, `${shown(pattern)} is back in.`));
    const label = `Take back in: ${shown(pattern)}`;
    return h(
      "li",
      icon("barred"),
      h("bdi", shown(pattern)),
      mayAdd && h("button.link", { "aria-label": label, onclick: takeBack }, "Take back in"),
    );
  }

  function folderRow(folder, mayAdd) {
    const { place, photos, reachable, exclusions } = folder;
    const state = reachable ? "" : " · Out of reach. Plug in its drive, or add it at its new place.";
    return h(
      "li",
      { "data-key": place.key },
      h("strong", h("bdi", place.path)),
      h("small", counted(photos, "photo"), state),
      exclusions.length > 0 &&
        h(
          "ul.kept-out",
          { "aria-label": "Kept out" },
          exclusions.map((each) => exclusionRow(place, each, mayAdd)),
        ),
      h(
        "div.buttons",
        mayAdd && reachable && h("button", { onclick: () => keepOut(place) }, "Keep a folder out…"),
        h("button", { onclick: () => confirmRemoval(folder) }, "Remove…"),
      ),
    );
  }

  async function list(problem = "") {
    isListed = true;
    const found = await get("indexed-folders").catch((error) => void (problem = error.message));
    if (!isListed) return;
    const waitingRow = ({ path }) => h("li", h("strong", h("bdi", path)), h("small", "Waiting"));
    show(
      "Folders",
      h("p.note", { role: "status" }, news),
      h("p.problem", { role: "alert" }, problem),
      found && [
        h(
          "ul.indexed",
          found.folders.map((folder) => folderRow(folder, found.may_add)),
          found.waiting.map(waitingRow),
        ),
        found.may_add
          ? h("div.buttons", h("button.primary", { onclick: add }, icon("plus"), "Add a folder"))
          : h("p.note", ELSEWHERE),
      ],
    );
  }

  on("indexed", () => isListed && list(), closing.signal);
  fill(title, "Folders");
  document.body.append(dialog);
  dialog.showModal();
  return list();
}
