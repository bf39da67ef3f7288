// One keyword: its typical photos, how well it is suggested, and its rules.

import { get } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { go, href } from "../../core/router.js";
import { counted, isWithin, keywordLabel, leaf, number, percent } from "../../core/words.js";
import { icon } from "../../parts/icons.js";
import { tile } from "../../parts/tile.js";
import { openViewer } from "../viewer/viewer.js";
import { rename } from "./rename.js";
import { barSwitch, nameChoice } from "./rules.js";

const TYPICAL_PHOTOS = 12;

const figure = (value, label) => h("div.figure", h("strong", value), h("span", label));

function measures(quality) {
  if (!quality?.suggested)
    return figure("–", quality ? "not yet suggested in trials" : "too few photos to measure");
  return [
    figure(
      percent(quality.precision),
      `precision: ${number(quality.hits)} of ${counted(quality.suggested, "suggestion")} right`,
    ),
    figure(
      percent(quality.recall),
      `recall: found on ${number(quality.hits)} of ${counted(quality.photos, "photo")}`,
    ),
  ];
}

async function typicalPhotos(keyword, signal) {
  // Searching for the keyword among its own photos puts the clearest cases first.
  const q = leaf(keyword).replace(/["-]/g, " ");
  const { hits } = await get("search", { q, keyword, top: TYPICAL_PHOTOS }, signal);
  const ids = hits.map(({ photo }) => photo.id);
  const ontag = (photo) => go("review", { photo, from: "search", keyword });
  const face = (index) => h("button", { onclick: () => openViewer(ids, index, { ontag }) });
  return hits.map(({ photo }, index) => tile(photo, face(index)));
}

export function keywordDetail(keyword, measured, show, signal) {
  const [count, quality] = [h("div.figures"), h("div.figures")];
  const [rules, photos] = [h("div.rules"), h("div.gallery")];
  const isThis = (other) => other.toLowerCase() === keyword.toLowerCase();
  const renameButton = h(
    "button",
    { onclick: () => rename(keyword).then((name) => name && show(name)) },
    "Rename or merge",
  );
  let known, uses, countsAsName;

  const drawRules = () =>
    fill(rules, barSwitch(keyword, known), nameChoice(keyword, known, countsAsName));
  const offer = () =>
    fill(quality, h("button", { onclick: busy(measure) }, "Measure its suggestions"));

  async function measure() {
    if (!quality.querySelector(".figure")) fill(quality, figure("…", "measuring"));
    const { qualities, names } = await measured.get().catch((error) => {
      offer();
      throw error;
    });
    fill(quality, measures(qualities.find((each) => isThis(each.keyword))));
    countsAsName = known.counts.some(([name]) => isThis(name)) ? names.some(isThis) : undefined;
    drawRules();
  }

  async function drawPhotos() {
    const { total } = await get("search", { keyword, limit: 0 }, signal);
    fill(count, figure(number(total), total === 1 ? "photo" : "photos"));
    fill(
      photos,
      total ? await typicalPhotos(keyword, signal) : h("p.note", "No photo has this keyword yet."),
    );
  }

  function update(now) {
    known = now;
    countsAsName = undefined;
    drawRules();
    const before = uses;
    uses = known.counts.reduce((sum, [name, photos]) => sum + isWithin(name, keyword) * photos, 0);
    renameButton.disabled = !uses;
    if (uses !== before) drawPhotos();
    if (measured.isWanted()) measure();
    else offer();
  }

  const element = [
    h(
      "header",
      h("button.link.back", { onclick: () => show(null) }, icon("left"), "All keywords"),
      h("h2.heading", { tabindex: -1 }, keywordLabel(keyword)),
      h(
        "div.buttons",
        h("a.button.primary", { href: href("bulk", { keyword }) }, "Find more"),
        h("a.button", { href: href("search", { keyword }) }, "All its photos"),
        renameButton,
      ),
    ),
    h("div.figures", count, quality),
    rules,
    h("section", h("h3", "Representative photos"), photos),
  ];
  return { element, update };
}
