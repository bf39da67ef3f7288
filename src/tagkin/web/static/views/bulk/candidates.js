// One keyword's best candidates, confirmed by clicking out the wrong ones.

import { act } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { bindKeys } from "../../core/keys.js";
import { go, href, render } from "../../core/router.js";
import { counted, keywordLabel, number, percent } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { emptyState } from "../../parts/empty.js";
import { Grid } from "../../parts/grid.js";
import { Marks } from "../../parts/marks.js";
import { votingTile } from "../../parts/tile.js";

// About a screenful, since every one of them is decided.
const AT_A_TIME = 24;
// Where confidence falls away, the grid ends. If even the best is doubtful, all start clicked out.
const SHARE_OF_BEST = 0.2;
const DOUBTFUL = 0.1;

export async function candidatesView(keyword, signal) {
  const best = await get("candidates", { keyword, limit: AT_A_TIME }, signal);
  const candidates = best.filter(
    ({ confidence }) => confidence >= best[0].confidence * SHARE_OF_BEST,
  );
  const isDoubtful = best[0]?.confidence < DOUBTFUL;
  on("undone", render, signal);
  if (!candidates.length) {
    const text = "Every indexed photo has this keyword, or has had it rejected.";
    const back = h("a.button", { href: href("bulk") }, "Choose another keyword");
    return emptyState("check", `No more candidates for “${keyword}”`, text, back);
  }

  const ids = candidates.map(({ photo }) => photo.id);
  const results = h("div.results");
  const confirm = h("button.primary", { onclick: decide });
  const out = new Marks(results, async () => ids, drawCounts);
  const grid = new Grid({
    total: candidates.length,
    firstPage: candidates,
    tile: ({ photo, confidence }, index) => votingTile(photo, index, out, percent(confidence)),
    signal,
  });
  const right = () => ids.filter((id) => !out.ids.has(id));

  function drawCounts() {
    const wrong = out.ids.size > 0 && `, reject for ${number(out.ids.size)}`;
    fill(confirm, `Add to ${counted(right().length, "photo")}`, wrong);
  }

  async function decide() {
    if (confirm.disabled) return;
    confirm.disabled = true;
    const decisions = [
      { photos: right(), accept: [keyword] },
      { photos: [...out.ids], reject: [keyword] },
    ];
    await act("POST", "decisions", { decisions, keep_earlier: true }).finally(
      () => (confirm.disabled = false),
    );
    if (!signal.aborted) await render();
  }

  bindKeys(
    { "Ctrl+Enter": decide, ArrowDown: () => grid.focus(), ArrowRight: () => grid.focus() },
    signal,
  );
  fill(results, grid.element);
  out.set(isDoubtful ? ids : []);
  const task = isDoubtful
    ? "None looks likely. Click any that are right."
    : "Click out the wrong ones. Shift-click takes a run of them.";
  return h(
    "section.stage.candidates",
    h(
      "header",
      iconButton("left", "Back to bulk", () => go("bulk")),
      h("p", h("span.name", keywordLabel(keyword)), h("span.facts", task)),
      h("button.quiet", { onclick: () => out.set(right()) }, "Invert"),
      confirm,
    ),
    results,
  );
}
