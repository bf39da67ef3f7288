// The strip that tells what indexing found: other programs' edits, and conflicts.

import { undo } from "../core/actions.js";
import { busy, fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { href } from "../core/router.js";
import { job, status } from "../core/status.js";
import { recall, store } from "../core/stored.js";
import { counted } from "../core/words.js";
import { iconButton } from "./buttons.js";

export function findings() {
  const strip = h("section.findings", { "aria-label": "Found by indexing", hidden: true });

  function remember(name, id) {
    store(name, [...recall(name), id]);
    draw();
  }

  const standing = ({ actions }) => actions.filter((id) => !recall("findings undone").includes(id));

  async function takeBack(run) {
    for (const action of standing(run).toReversed()) if (!(await undo(action))) return;
  }

  function draw() {
    const run = job("index");
    const isNews = run && !run.running && !recall("findings dismissed").includes(run.id);
    const changed = isNews && standing(run).length > 0 && run.changed_elsewhere;
    strip.hidden = !isNews || !(changed || status.conflicts);
    if (strip.hidden) return;
    const waiting = counted(status.conflicts, "conflict waits", "conflicts wait");
    fill(
      strip,
      h(
        "p",
        changed > 0 &&
          h(
            "span",
            `Other programs changed ${counted(changed, "photo")}.`,
            h("button.link", { onclick: busy(() => takeBack(run)) }, "Undo"),
          ),
        status.conflicts > 0 && h("a", { href: href("changes") }, waiting),
      ),
      iconButton("close", "Dismiss", () => remember("findings dismissed", run.id)),
    );
  }

  on("status", draw);
  on(
    "undone",
    ({ id, isGone }) =>
      isGone && job("index")?.actions.includes(id) && remember("findings undone", id),
  );
  return strip;
}
