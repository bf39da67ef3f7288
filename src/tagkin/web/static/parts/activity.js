// The strip above the view that tells of indexing, other long work, and a lost connection.

import { send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { job, refreshStatus, status } from "../core/status.js";
import { duration, number, withCode } from "../core/words.js";
import { icon } from "./icons.js";

const TITLES = {
  index: "Indexing",
  write: "Writing",
  lexicon: "Adding a lexicon",
  load: "Preparing search and suggestions",
};

export async function indexAgain() {
  await send("POST", "index");
  await refreshStatus();
}

function describe({ kind, stage, done, total, seconds_left: left, note }) {
  const count = total ? `${number(done)} of ${number(total)}` : done ? number(done) : "";
  const details = [count, left && `${duration(left)} left`, note];
  if (kind === "index" && status.photos && !note)
    details.push("You can already search and add keywords.");
  return [
    h("strong", (kind !== "load" && stage) || TITLES[kind]),
    h("span", details.filter(Boolean).join("  ·  ")),
  ];
}

export function activity() {
  const text = h("p");
  const bar = h("progress", { "aria-label": "Progress", max: 1 });
  const retry = h("button", { onclick: indexAgain }, "Try again");
  const strip = h("section.activity", { "aria-label": "Activity", hidden: true }, text, retry, bar);

  on("status", () => {
    const jobs = status.unreachable ? [] : status.jobs.filter((each) => each.running);
    const running =
      jobs.find((each) => each.note) ?? jobs.findLast((each) => each.kind !== "load") ?? jobs[0];
    const failure = job("index")?.error && `Indexing stopped. ${job("index").error}`;
    const trouble = status.unreachable || (!running && failure);
    strip.hidden = !running && !trouble;
    strip.classList.toggle("trouble", Boolean(trouble));
    bar.hidden = !running;
    retry.hidden = trouble !== failure || !trouble;
    if (trouble) fill(text, icon("warning"), h("span", { role: "alert" }, withCode(trouble)));
    else if (running) {
      fill(text, describe(running));
      if (running.total && running.done) bar.value = running.done / running.total;
      else bar.removeAttribute("value");
    }
  });
  return strip;
}
