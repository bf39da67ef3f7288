// What stands in for the views while the catalog has no photos.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { isIndexing, status } from "../../core/status.js";
import { emptyState } from "../../parts/empty.js";
import { icon } from "../../parts/icons.js";
import { folderChooser } from "./chooser.js";
import { addFolder, ELSEWHERE, openFolders } from "./dialog.js";

const PROMISE = "Your photos stay on this machine, and unchanged until you ask.";

export async function welcomeView(params, signal) {
  const { may_add: mayAdd } = await get("indexed-folders", {}, signal);
  const [title, text] = [h("h2"), h("p")];
  const manage = h("button", { onclick: openFolders }, "Manage the folders");
  const choice = h(
    "div.empty",
    icon("folder"),
    title,
    text,
    manage,
    mayAdd ? folderChooser({ label: "Add this folder", choose: addFolder }) : h("p", ELSEWHERE),
  );
  const looking = emptyState("photo", "Looking for your photos", `They appear here as they are found. ${PROMISE}`);

  function draw() {
    const { folders } = status;
    [choice.hidden, looking.hidden, manage.hidden] = [isIndexing(), !isIndexing(), !folders.length];
    fill(title, folders.length ? "No photos were found" : "Where are your photos?");
    const none = folders.length ? `There are none in ${folders.join(", ")}. ` : "";
    fill(text, `${none}Choose a folder; those within it are included. ${PROMISE}`);
  }

  on("status", draw, signal);
  draw();
  return h("div.welcome", choice, looking);
}
