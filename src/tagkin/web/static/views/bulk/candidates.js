// One keyword's best candidates, each marked as right or wrong.

import { act } from "../../core/actions.js";
import { get } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { on } from "../../core/events.js";
import { bindKeys } from "../../core/keys.js";
import { go, href, render } from "../../core/router.js";
import { isIndexing, refreshStatus, status } from "../../core/status.js";
import { counted, keywordLabel, number, percent } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { emptyState } from "../../parts/empty.js";
import { TICKED_FROM } from "../desk/suggestion-list.js";
import { ballot } from "./ballot.js";
import { needsQuickLook } from "./quick.js";

// About a screenful, since every one of them is decided.
const AT_A_TIME = 24;
const DOUBTFUL_AT_A_TIME = 12;
// Where confidence falls away, the grid ends.
const SHARE_OF_BEST = 0.2;
// Nobody judges a round sooner, so this is a second try at confirming the one before.
const TOO_SOON = 500;

/** What a round tells the next: `{ looksFurther, isDecided }`. */
let handedOn = {};

function nextRound(news) {
  handedOn = news;
  return render();
}

/** A quick look serves unless it finds nothing, or no likely photo when the user wants one. */
async function findBest(keyword, looksFurther, signal) {
  const ask = (quick) => get("candidates", { keyword, limit: AT_A_TIME, quick }, signal);
  if (needsQuickLook()) {
    const best = await ask(true);
    if (best[0]?.confidence >= (looksFurther ? TICKED_FROM : 0)) return { best, isQuick: true };
  }
  return { best: await ask(false), isQuick: false };
}

function coverage() {
  const { encoded, photos, unreadable } = status;
  if (encoded + unreadable >= photos) return "";
  const read = encoded ? `only ${number(encoded)}` : "none";
  const rest = isIndexing() ? "The rest will follow." : "“Look for new photos” lets it go on.";
  return `Indexing has read the pictures of ${read} of your ${counted(photos, "photo")}. ${rest}`;
}

function noCandidates(keyword, signal) {
  const { encoded } = status;
  on("status", () => status.encoded !== encoded && render(), signal);
  const back = h("a.button", { href: href("bulk") }, "Choose another keyword");
  if (!encoded) return emptyState("photo", `No candidates for “${keyword}” yet`, coverage(), back);
  const text = `Every photo that could be judged has this keyword, or has had it rejected. ${coverage()}`;
  return emptyState("check", `No more candidates for “${keyword}”`, text, back);
}

export async function candidatesView(keyword, signal) {
  const { looksFurther, isDecided } = handedOn;
  handedOn = {};
  const [{ best, isQuick }] = await Promise.all([
    findBest(keyword, looksFurther, signal),
    refreshStatus(),
  ]);
  // The likely ones come first, all ticked. The doubtful ones follow, all clicked out.
  const isDoubtful = best[0]?.confidence < TICKED_FROM;
  const least = isDoubtful ? best[0].confidence * SHARE_OF_BEST : TICKED_FROM;
  const candidates = best
    .filter(({ confidence }) => confidence >= least)
    .slice(0, isDoubtful ? DOUBTFUL_AT_A_TIME : AT_A_TIME)
    .map(({ photo, confidence }) => ({ photo, label: percent(confidence) }));
  const ids = candidates.map(({ photo }) => photo.id);
  on("undone", render, signal);
  if (!candidates.length) return noCandidates(keyword, signal);

  const confirm = h("button.primary", { onclick: decide, title: "Ctrl Enter" });
  const photos = await ballot({
    ids,
    subject: keyword,
    load: async () => candidates,
    startsOut: isDoubtful ? ids : [],
    onChange: drawCounts,
    signal,
  });
  const lock = (isLocked) => (confirm.ariaDisabled = isLocked);
  if (isDecided) {
    lock(true);
    setTimeout(lock, TOO_SOON, false);
  }

  function drawCounts() {
    const [right, wrong] = [photos.included().length, photos.excluded().length];
    const adding = `Add to ${counted(right, "photo")}${wrong ? `, reject for ${wrong}` : ""}`;
    fill(confirm, right ? adding : `Reject for ${counted(wrong, "photo")}`);
  }

  async function decide() {
    if (confirm.ariaDisabled === "true") return;
    const decisions = [
      { photos: photos.included(), accept: [keyword] },
      { photos: photos.excluded(), reject: [keyword] },
    ];
    // A click that comes after this would change the tiles, but not what was sent.
    photos.element.inert = lock(true);
    await act("POST", "decisions", { decisions, keep_earlier: true }).finally(
      () => (photos.element.inert = lock(false)),
    );
    if (!signal.aborted) await nextRound({ looksFurther: !isDoubtful, isDecided: true });
  }

  const lookFurther = () => nextRound({ looksFurther: true });
  const leave = () => go("bulk");
  bindKeys({ ...photos.shortcuts, "Ctrl+Enter": decide, Escape: leave }, signal);
  drawCounts();
  const task = [
    isDoubtful ? "None of these looks likely. Click any that are right." : "Click out the wrong ones.",
    h("span.with-mouse", " Shift-click takes a run of them."),
  ];
  return h(
    "section.stage.candidates",
    h(
      "header",
      iconButton("left", "Back to bulk", leave),
      h("p", h("span.name", keywordLabel(keyword)), h("span.facts", task)),
      h(
        "div.buttons",
        isDoubtful && isQuick && h("button.quiet", { onclick: lookFurther }, "Look further"),
        h("button.quiet", { onclick: photos.invert }, "Invert"),
        confirm,
      ),
    ),
    coverage() && h("p.advice", coverage()),
    photos.element,
  );
}
