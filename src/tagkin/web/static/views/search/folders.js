// The tree of folders. Each count is of what choosing that folder would show.

import { act } from "../../core/actions.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { ask } from "../../parts/dialog.js";
import { openFolders } from "../folders/dialog.js";
import { entry } from "./entry.js";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 200;

export class FolderTree {
  #byId = new Map();
  #top = { id: "", children: [] };
  /** By folder, how many of those in it are listed; none if it is closed. */
  #listed = new Map([["", FIRST_SHOWN]]);
  #revealed;

  constructor(library, redraw) {
    Object.assign(this, { library, redraw });
  }

  /** Each of `folders` comes before those that it holds. */
  set(folders) {
    const trail = [(this.#top = { id: "", children: [] })];
    for (const folder of folders) {
      const parent = trail[folder.depth];
      Object.assign(folder, { parent, children: [] });
      parent.children.push(folder);
      trail[folder.depth + 1] = folder;
    }
    this.#byId = new Map(folders.map((folder) => [folder.id, folder]));
    const [only, other] = this.#top.children;
    if (only && !other && !this.#listed.has(only.id)) this.#listed.set(only.id, FIRST_SHOWN);
  }

  nameOf(id) {
    return this.#byId.get(id)?.name;
  }

  entries() {
    const chosen = this.#byId.get(this.library.params.get("folder"));
    if (chosen?.id !== this.#revealed) this.#reveal(chosen);
    this.#revealed = chosen?.id;
    const manage = h(
      "button.link",
      { id: "manage-folders", onclick: () => openFolders() },
      "Manage",
    );
    return [
      this.#within(this.#top),
      h("li.folder-tools", manage, chosen?.depth > 0 && this.#keepOutButton(chosen)),
    ];
  }

  #reveal(chosen) {
    for (let folder = chosen; folder?.parent; folder = folder.parent) {
      const { id, children } = folder.parent;
      const needed = Math.max(FIRST_SHOWN, children.indexOf(folder) + 1);
      this.#listed.set(id, Math.max(needed, this.#listed.get(id) ?? 0));
    }
  }

  #list(id, count) {
    this.#listed.set(id, count);
    this.redraw();
  }

  #within({ id, depth = -1, children }) {
    const listed = this.#listed.get(id) ?? 0;
    const rest = children.length - listed;
    const onclick = () => this.#list(id, listed + MORE_SHOWN);
    const more = h("button.link", { "data-key": `more:${id}`, onclick }, `${number(rest)} more`);
    return [
      children.slice(0, listed).map((child) => this.#branch(child)),
      listed > 0 && rest > 0 && h("li.folder", { "--depth": depth + 1 }, more),
    ];
  }

  #branch(folder) {
    const { library } = this;
    const { id, name, depth, photos, children } = folder;
    const [isOpen, isChosen] = [this.#listed.get(id) > 0, library.params.get("folder") === id];
    const found = library.listing?.folders;
    const count = found ? (found[id] ?? 0) : photos;
    const twist = iconButton("right", `Folders in ${name}`, () =>
      this.#list(id, isOpen ? 0 : FIRST_SHOWN),
    );
    twist.ariaExpanded = isOpen;
    twist.dataset.key = `twist:${id}`;
    const onclick = () => library.refine({ folder: isChosen ? null : id });
    return [
      h(
        "li.folder",
        { "--depth": depth },
        children.length > 0 && twist,
        entry({ key: `folder:${id}`, label: name, count, isChosen, onclick }),
      ),
      this.#within(folder),
    ];
  }

  #keepOutButton({ id, name }) {
    const text =
      "Its photos leave the catalog, and are not indexed again. No file is touched, and U undoes it.";
    const onclick = async () => {
      if (!(await ask(`Keep ${name} out?`, h("p", text), { confirm: "Keep out" }))) return;
      await act("POST", `folders/${id}/exclude`);
      await this.library.refine({ folder: null });
    };
    return h("button.link", { id: "keep-out", onclick }, "Keep folder out");
  }
}
