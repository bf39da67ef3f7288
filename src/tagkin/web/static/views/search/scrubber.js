// The years beside a timeline, to drag along or to jump by.

import { fill, h } from "../../core/dom.js";
import { edgeOf, lastWhere } from "../../parts/grid-layout.js";
import { dateLabel } from "./sections.js";

const ROOM_FOR_A_YEAR = 22;
const ROOM_FOR_A_DOT = 12;
const SHOWN_AFTER_SCROLLING = 900;

const yearOf = ({ year }) => year;
const monthOf = ({ date }) => (/^\d{4}-\d\d-/.test(date) ? date.slice(0, 7) : date);
const wording = (section) =>
  section.date === undefined ? section.label() : dateLabel(monthOf(section));

export function scrubber(grid, stacks) {
  const [marks, handle, bubble] = [h("div.marks"), h("div.handle"), h("div.bubble")];
  const element = h(
    "div.scrubber",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": "Date",
      "aria-orientation": "vertical",
      "aria-valuenow": 0,
      hidden: true,
    },
    marks,
    handle,
    bubble,
  );
  let drawnFor, timer, pointed;

  const topOf = (section) => edgeOf(grid.rowOf(section.start));
  const sectionAt = (top) => {
    const { start } = grid.rowAt(top + 1);
    return stacks.sections[lastWhere(stacks.sections, (section) => section.start <= start)];
  };
  const startsOf = (periodOf) =>
    stacks.sections.filter((each, at, all) => !at || periodOf(each) !== periodOf(all[at - 1]));
  const percent = (share) => `${100 * share}%`;

  /** Where years crowd, those with the most photos are named. Dots stand for other months. */
  function drawMarks() {
    const scale = element.clientHeight / grid.layout.height;
    const heightsOf = (periodOf) =>
      startsOf(periodOf).map((section) => ({ section, y: topOf(section) * scale }));
    const years = heightsOf(yearOf);
    const extents = years.map(({ y }, at) => (years[at + 1]?.y ?? element.clientHeight) - y);
    const taken = [];
    const fits = (y, room) => taken.every((other) => Math.abs(other - y) >= room) && taken.push(y);
    const named = years
      .map((year, at) => ({ ...year, extent: at ? extents[at] : Infinity }))
      .sort((a, b) => b.extent - a.extent)
      .filter(({ section, y }) => section.date !== undefined && fits(y, ROOM_FOR_A_YEAR));
    const dots = heightsOf(monthOf).filter(({ y }) => fits(y, ROOM_FOR_A_DOT));
    fill(
      marks,
      named.map(({ section, y }) => h("span.year", { "--y": `${y}px` }, section.year ?? "n.d.")),
      dots.map(({ y }) => h("span.dot", { "--y": `${y}px` })),
    );
  }

  function say(share) {
    const text = wording(sectionAt(share * grid.layout.height));
    bubble.style.top = percent(share);
    if (bubble.textContent !== text) bubble.textContent = text;
    return text;
  }

  function draw() {
    const isUseful =
      stacks.sections.some(({ year }) => year) && grid.layout.height > grid.viewHeight;
    element.hidden = !isUseful;
    if (!isUseful) return;
    element.style.top = `${grid.head.offsetHeight}px`;
    if (drawnFor?.layout !== grid.layout || Math.abs(drawnFor.height - element.clientHeight) > 4)
      drawMarks();
    drawnFor = { layout: grid.layout, height: element.clientHeight };
    const share = Math.max(0, grid.top) / grid.layout.height;
    handle.style.top = percent(share);
    element.ariaValueNow = Math.round(100 * share);
    element.ariaValueText = wording(sectionAt(Math.max(0, grid.top)));
    say(pointed ?? share);
  }

  function point({ clientY, pointerId }) {
    const { top, height } = element.getBoundingClientRect();
    pointed = Math.max(0, Math.min(1, (clientY - top) / height));
    say(pointed);
    if (element.hasPointerCapture(pointerId)) grid.top = pointed * grid.layout.height;
  }

  /** To the start of the next or the last period. */
  function step(direction, periodOf) {
    const tops = startsOf(periodOf).map(topOf);
    const next =
      direction > 0
        ? tops.find((top) => top > grid.top + 1)
        : tops.findLast((top) => top < grid.top - 1);
    grid.top = next ?? Math.max(0, direction * grid.layout.height);
  }

  const KEYS = {
    ArrowDown: () => step(1, monthOf),
    ArrowUp: () => step(-1, monthOf),
    PageDown: () => step(1, yearOf),
    PageUp: () => step(-1, yearOf),
    Home: () => (grid.top = 0),
    End: () => (grid.top = grid.layout.height),
    Enter: () => grid.focus(),
  };
  element.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    point(event);
  });
  element.addEventListener("pointermove", point);
  element.addEventListener("pointerleave", () => (pointed = null));
  element.addEventListener("wheel", ({ deltaY }) => grid.element.scrollBy(0, deltaY), {
    passive: true,
  });
  grid.element.addEventListener("drawn", draw);
  grid.element.addEventListener("scroll", () => {
    element.classList.add("moving");
    clearTimeout(timer);
    timer = setTimeout(() => element.classList.remove("moving"), SHOWN_AFTER_SCROLLING);
  });
  return element;
}
