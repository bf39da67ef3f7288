// The strip above the view that tells of indexing, other long work, and a lost connection.

import { send } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { on } from "../core/events.js";
import { inPageWords } from "../core/messages.js";
import { isIndexing, job, refreshStatus, status } from "../core/status.js";
import { counted, duration, number } from "../core/words.js";
import { openFolders } from "../views/folders/dialog.js";
import { iconButton } from "./buttons.js";
import { ask } from "./dialog.js";
import { icon } from "./icons.js";
import { tell } from "./toasts.js";

const TITLES = {
  index: "Indexing",
  write: "Writing",
  lexicon: "Adding a lexicon",
  load: "Preparing search and suggestions",
};
const STALLED = "Nothing is arriving. tagkin keeps trying.";

/** The run that the user asked for, who then wants to know what came of it. */
let awaited = null;

export async function indexAgain() {
  if (!status.folders.length) return openFolders();
  const { jobs } = isIndexing() ? status : await send("POST", "index");
  awaited = jobs.find((each) => each.kind === "index").id;
  await refreshStatus();
  report();
}

function report() {
  const { id, running, error, added, updated, missing } = job("index") ?? {};
  if (id !== awaited || running) return;
  awaited = null;
  const found = [
    added && `${counted(added, "new file")}`,
    updated && `${number(updated)} changed or moved`,
    missing && `${number(missing)} gone`,
  ].filter(Boolean);
  if (!error) tell(found.length ? `Found ${found.join(", ")}` : "No new or changed photos");
}

function describe({ kind, stage, done, total, seconds_left: left, note, downloading, stalled }) {
  const count = total ? `${number(done)} of ${number(total)}` : done ? number(done) : "";
  const details = [downloading ? `${count} MB` : count, left && `${duration(left)} left`, stalled ? STALLED : inPageWords(note)];
  if (downloading && !stalled) details.push("This happens once.");
  const isUsable = kind === "index" && status.photos > 0 && !note && !stalled;
  return [
    h("strong", downloading ? "Downloading a model" : (kind !== "load" && stage) || TITLES[kind]),
    h("span", details.filter(Boolean).join("  ·  ")),
    isUsable && h("span.aside", "You can already search and add keywords."),
  ];
}

/** Loading fails for causes that matter only once a person asks; a download matters at once. */
function lastFailure() {
  const [index, load] = [job("index"), job("load")];
  if (index?.error) return { ...index, text: `Indexing stopped. ${index.error}` };
  return load?.download_failed && { ...load, text: load.error };
}

function showWholeFailure() {
  const lines = lastFailure().error.split("\n");
  return ask("What went wrong", lines.map((line) => h("p", inPageWords(line))));
}

export function activity() {
  let dismissed = null;
  const text = h("p");
  const bar = h("progress", { "aria-label": "Progress", max: 1 });
  const folders = h("button", { onclick: openFolders }, "Folders");
  const more = h("button", { onclick: showWholeFailure }, "Details");
  const remedies = h(
    "div.buttons",
    h("button", { onclick: indexAgain }, "Try again"),
    folders,
    more,
    iconButton("close", "Dismiss", () => {
      dismissed = lastFailure().id;
      draw();
    }),
  );
  const strip = h("section.activity", { "aria-label": "Activity", hidden: true }, text, remedies, bar);

  function draw() {
    const jobs = status.unreachable ? [] : status.jobs.filter((each) => each.running);
    const running =
      jobs.find((each) => each.downloading) ??
      jobs.find((each) => each.note) ??
      jobs.findLast((each) => each.kind !== "load") ??
      jobs[0];
    const failure = !running && lastFailure();
    const trouble = status.unreachable || (failure && failure.id !== dismissed && failure.text);
    strip.hidden = !running && !trouble;
    strip.classList.toggle("trouble", Boolean(trouble));
    bar.hidden = !running;
    remedies.hidden = !trouble || Boolean(status.unreachable);
    folders.hidden = Boolean(failure?.download_failed);
    const [cause, ...rest] = (trouble || "").split("\n");
    more.hidden = !rest.length;
    if (trouble) fill(text, icon("warning"), h("span", { role: "alert" }, inPageWords(cause)));
    else if (running) {
      fill(text, describe(running));
      if (running.total && running.done) bar.value = running.done / running.total;
      else bar.removeAttribute("value");
    } else fill(text);
  }

  on("status", draw);
  on("indexed", report);
  return strip;
}
