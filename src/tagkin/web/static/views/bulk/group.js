// A group of photos that are edited together.

import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { bindKeys } from "../../core/keys.js";
import { go } from "../../core/router.js";
import { counted, leaf, number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { exportDialog } from "../../parts/export.js";
import { PAGE } from "../../parts/grid.js";
import { groupKey } from "../desk/memory.js";
import { keepKeysFree } from "../desk/pointer.js";
import { ballot } from "./ballot.js";
import { GroupPanel } from "./group-panel.js";

// The photos of a huge group are shown before its keywords have been counted.
const LONGEST_WAIT = 200;

export async function groupView(title, ids, signal) {
  const count = h("span.facts");
  const photos = await ballot({
    ids,
    load,
    onChange: () => {
      drawCount();
      panel.read();
      panel.suggestions.askSoon();
    },
    signal,
  });
  const panel = new GroupPanel({
    key: groupKey(ids),
    included: photos.included,
    onChange: photos.refresh,
    signal,
  });

  async function load(offset) {
    const page = await get("photos", { id: ids.slice(offset, offset + PAGE) }, signal);
    return page.map((photo) => ({ photo, label: photo.keywords.map(leaf).join(", ") }));
  }

  function drawCount() {
    const included = number(photos.included().length);
    fill(count, `${included} of ${counted(ids.length, "photo")}. Click any to leave it out.`);
  }

  const leave = () => (history.state?.cameFromPage ? history.back() : go("bulk"));
  const save = () => exportDialog(photos.included());
  for (const name of ["undone", "reconnected"]) on(name, () => panel.refresh(false), signal);
  bindKeys({ ...photos.shortcuts, ...panel.shortcuts, e: save, Escape: leave }, signal);
  drawCount();
  await Promise.race([panel.read(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT))]);
  panel.suggestions.ask();
  keepKeysFree(panel.element);

  const heading = h(
    "header",
    iconButton("left", "Back", leave),
    h("p", h("bdi.name", title), count),
    iconButton("download", "Export these photos", save),
  );
  return h("div.review.group", h("section.stage", heading, photos.element), panel.element);
}
