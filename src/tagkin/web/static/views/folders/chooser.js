// Walking the folders of the machine that tagkin runs on, to choose one.

import { get } from "../../core/api.js";
import { busy, fill, form, h } from "../../core/dom.js";
import { counted, number } from "../../core/words.js";
import { icon } from "../../parts/icons.js";

/** A path as people paste it: Windows puts it in quotes, and a file manager gives an address. */
function keyOf(typed) {
  const path = typed.trim().replace(/^"(.*)"$/s, "$1");
  if (!path.startsWith("file://")) return encodeURIComponent(path.toWellFormed());
  return path.replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
}

/**
 * `choose(key)` does what the button `label` says; its failure is shown here. With `top`, a place,
 * the chooser starts there and offers nothing above it.
 */
export function folderChooser({ label, choose, top, buttons }) {
  const path = h("input", {
    id: "folder-path",
    "aria-label": "Folder",
    placeholder: "Type or paste a folder's path",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const [usual, trail] = [h("div.usual"), h("nav.trail", { "aria-label": "Folders above" })];
  const list = h("ul.subfolders", { "aria-label": "Folders in it", tabindex: -1, onkeydown: move });
  const about = h("p.note", { "aria-live": "polite" });
  const problem = h("p.problem", { role: "alert" });
  let here = null,
    turn = 0;

  // A name that is not valid text can be shown, but not typed.
  const typedKey = () => (path.value === here?.path ? here.key : keyOf(path.value));

  async function attempt(work) {
    fill(problem);
    try {
      await work();
    } catch (error) {
      if (error.name !== "ApiError") throw error;
      fill(problem, error.message);
    }
  }

  function open(key) {
    const [thisTurn, typed] = [++turn, path.value];
    return attempt(async () => {
      const found = await get("disk", { key });
      if (thisTurn !== turn) return;
      here = found.trail.at(-1);
      if (path.value === typed) path.value = here.path;
      draw(found);
    });
  }

  function enter(place) {
    [here, path.value] = [place, place.path];
    return open(place.key);
  }

  const opener = (selector, place, ...before) =>
    h(selector, { "data-key": place.key, onclick: () => enter(place) }, before, h("bdi", place.name));

  function draw(found) {
    const hadFocus = [list, trail].some((part) => part.contains(document.activeElement));
    const start = Math.max(0, found.trail.findIndex(({ key }) => key === top?.key));
    fill(usual, !top && found.usual.map((place) => opener("button", place)));
    fill(trail, found.trail.slice(start).map((place) => opener("button.quiet", place)));
    trail.lastChild.ariaCurrent = "location";
    fill(
      list,
      found.folders.map((place, index) => {
        const button = opener("button.quiet", place, icon("folder"));
        button.tabIndex = index ? -1 : 0;
        return h("li", button);
      }),
      !found.folders.length && h("li.note", "There are no folders in it."),
    );
    list.scrollTop = 0;
    fill(about, describe(found));
    if (hadFocus) (list.querySelector("button") ?? list).focus();
  }

  function describe({ photos, folders, unlisted, within, excluded }) {
    const parts = [
      photos && counted(photos, "photo"),
      folders.length && counted(folders.length + unlisted, "folder"),
    ].filter(Boolean);
    const more = unlisted ? ` ${number(unlisted)} of those are not listed: type their path.` : "";
    const state = excluded ? " It is kept out." : within && !top ? " It has been added already." : "";
    return `It holds ${parts.join(" and ") || "no photos"}.${more}${state}`;
  }

  /** The list is one stop for Tab. Arrows and first letters move within it. */
  function move(event) {
    const rows = [...list.querySelectorAll("button")];
    const at = rows.indexOf(event.target);
    const isLetter = /^[\p{L}\p{N}]$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    const starts = (row) => row.textContent.toLowerCase().startsWith(event.key.toLowerCase());
    const target = isLetter
      ? [...rows.slice(at + 1), ...rows].find(starts)
      : rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key]];
    const isUp = ["Backspace", "ArrowLeft"].includes(event.key);
    if (isUp) trail.lastChild.previousSibling?.click();
    target?.focus();
    if (target || isUp || isLetter) event.preventDefault();
  }

  open(top?.key);
  return h(
    "div.chooser",
    usual,
    form("form.buttons", () => open(typedKey()), path, h("button", { type: "submit" }, "Open")),
    h("div.walk", trail, list),
    about,
    problem,
    h(
      "div.buttons",
      buttons,
      h("button.primary", { onclick: busy(() => attempt(() => choose(typedKey()))) }, label),
    ),
  );
}
