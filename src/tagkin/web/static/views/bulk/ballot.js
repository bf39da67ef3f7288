// A grid of photos that each count until they are clicked out.

import { h } from "../../core/dom.js";
import { PASS } from "../../core/keys.js";
import { iconButton } from "../../parts/buttons.js";
import { Grid } from "../../parts/grid.js";
import { Marks } from "../../parts/marks.js";
import { votingTile } from "../../parts/tile.js";
import { groupKey, memory } from "../desk/memory.js";
import { openViewer } from "../viewer/viewer.js";

const clickedOut = memory("clicked out");

/**
 * `load(offset)` gives a page of `{ photo, label }`. Who is out is remembered for these photos and
 * this `subject`; until the user has clicked, it is those in `startsOut`.
 */
export async function ballot({ ids, subject = "", load, startsOut = [], onChange, signal }) {
  const key = `${subject} ${groupKey(ids)}`;
  const element = h("div.results.ballot");
  const out = new Marks(
    element,
    async () => ids,
    () => {
      clickedOut.set(key, [...out.ids]);
      onChange();
    },
  );
  out.ids = new Set(clickedOut.get(key) ?? startsOut);
  const enlarge = (index) => openViewer(ids, index, { onclose: (at) => grid.focus(at), ontag: null });

  function tile({ photo, label }, index) {
    const made = votingTile(photo, index, out, label);
    const look = iconButton("expand", `Look closer at ${photo.name}`, () => enlarge(index));
    look.classList.add("enlarge");
    made.append(look);
    return made;
  }

  const grid = new Grid({ total: ids.length, firstPage: await load(0), load, tile, signal });
  element.append(grid.element);
  const included = () => ids.filter((id) => !out.ids.has(id));
  const enter = ({ target }) => (target.closest(".tile") ? PASS : grid.focus());
  return {
    element,
    included,
    excluded: () => [...out.ids],
    invert: () => out.set(included()),
    refresh: () => grid.refresh(),
    shortcuts: {
      ArrowDown: enter,
      ArrowRight: enter,
      i: () => out.set(included()),
      v: ({ target }) => enlarge(Number(target.closest(".tile")?.dataset.index ?? 0)),
    },
  };
}
