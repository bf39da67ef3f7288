// Changes: what is waiting to be written to files, and the button that writes it.

import { act, record } from "../../core/actions.js";
import { get, send } from "../../core/api.js";
import { busy, fill, h } from "../../core/dom.js";
import { on, onOutdated, superseding } from "../../core/events.js";
import { inPageWords } from "../../core/messages.js";
import { href, note } from "../../core/router.js";
import { withProgress } from "../../core/status.js";
import { counted, number } from "../../core/words.js";
import { ask } from "../../parts/dialog.js";
import { emptyState } from "../../parts/empty.js";
import { complain } from "../../parts/toasts.js";
import { conflictList } from "./conflicts.js";
import { optionBar } from "./options.js";
import { outcome } from "./outcome.js";
import { problemList } from "./problems.js";
import { programChoice } from "./programs.js";
import { changeRow } from "./row.js";
import { chooseOptions, chosenOptions, listWaiting } from "./waiting.js";

const PAGE = 50;
// More changed photos than this are compared with their files only when the user asks.
const COMPARED_UNASKED = 10_000;

function pager(offset, total) {
  const to = (label, start) => h("a.button", { href: href("changes", { offset: start }) }, label);
  const range = `${number(offset + 1)} to ${number(Math.min(offset + PAGE, total))}`;
  return (
    total > PAGE &&
    h(
      "div.buttons",
      offset > 0 && to("Previous", Math.max(0, offset - PAGE)),
      h("span.note", `${range} of ${number(total)}`),
      offset + PAGE < total && to("Next", offset + PAGE),
    )
  );
}

function title({ total, unchecked }) {
  if (!total) return "Changes";
  return `${unchecked ? "At least " : ""}${counted(total, "photo")} with changes to write`;
}

function mayEmbed() {
  const text =
    "JPEG, TIFF, PNG and DNG files get the new metadata; their pixels stay as they are. Other RAW files and the rest get sidecars. You can undo it.";
  return ask("Write into your original files?", h("p", text), { confirm: "Write" });
}

export async function changesView(params, signal) {
  const [heading, controls, buttons] = [h("p.heading"), h("div.toolbar"), h("div.buttons")];
  const [choice, rest, waiting, problems] = [
    h("div"),
    h("div"),
    h("div.waiting-changes"),
    h("div"),
  ];
  const report = h("div", { "aria-live": "polite" });
  let offset = Math.max(0, Math.trunc(params.get("offset")) || 0);
  let shown; // The options and stamp of the list on the screen.
  let isWriting, comparesAll;

  async function load(lasting) {
    const programs = await get("programs", {}, lasting);
    const needsInside = programs.known.some(
      (program) => program.reads_inside && programs.chosen?.includes(program.name),
    );
    const { embed, max_keywords = null } = chosenOptions();
    const options = { embed: embed ?? needsInside, max_keywords };
    const page = (limit) => listWaiting({ ...options, offset, limit }, lasting);
    let list = await page(PAGE);
    if (offset && offset >= list.total) {
      note("changes", {});
      offset = 0;
      list = await page(PAGE);
    }
    if (options.embed !== controls.querySelector("#embed-true")?.checked)
      fill(controls, optionBar(options, setOptions));
    if (choice.dataset.chosen !== String(programs.chosen)) {
      choice.dataset.chosen = programs.chosen;
      fill(
        choice,
        programChoice(programs, () => chooseOptions({ embed: null })),
      );
    }
    draw(list, options);
    if (list.unchecked && (comparesAll || list.unchecked <= COMPARED_UNASKED)) compare(page);
  }

  const reload = superseding(load, signal);

  async function compare(page) {
    fill(rest);
    for (let list; (list = await page(0)).unchecked;) {
      fill(heading, title(list));
      fill(
        rest,
        h("p.note", `Comparing ${counted(list.unchecked, "more photo")} with their files…`),
      );
    }
    await reload();
  }

  function compareAll() {
    comparesAll = true;
    return reload();
  }

  function draw(list, options) {
    const { total, conflicts, unchecked, changes, stamp } = list;
    shown = { ...options, listed: stamp };
    const { held = [], free = [] } = Object.groupBy(changes, (change) =>
      change.conflicts.length ? "held" : "free",
    );
    fill(heading, title(list));
    fill(
      buttons,
      total + unchecked > 0 && [
        h(
          "button",
          { onclick: () => write(true), title: "Tries every file, and changes none" },
          "Check the files",
        ),
        h(
          "button.primary",
          { onclick: () => write(false) },
          options.embed ? "Write into the files" : "Write sidecars",
        ),
      ],
    );
    const uncompared = `${counted(unchecked, "more changed photo")} not yet compared with their files. A write takes them in too.`;
    fill(
      rest,
      unchecked > 0 &&
        h(
          "div.buttons",
          h("p.note", uncompared),
          h("button", { onclick: busy(compareAll) }, "Compare them now"),
        ),
    );
    const notes = new Set(changes.flatMap((change) => change.notes));
    const none = "Keywords, titles and captions that you change wait here until you write them.";
    fill(
      waiting,
      conflictList(held, conflicts, settle),
      [...notes].map((text) => h("p.advice", inPageWords(text))),
      free.length > 0 &&
        h(
          "ul.changes",
          free.map((change) => changeRow(change, false)),
        ),
      total + unchecked === 0 && emptyState("check", "Your files are up to date", none),
      pager(offset, total),
    );
  }

  function setOptions(changes) {
    if (Object.entries(changes).every(([name, value]) => shown[name] === value)) return;
    chooseOptions(changes);
    Object.assign(shown, changes); // A click on Write may come before the new list.
    offset = 0;
    note("changes", {});
    fill(report);
    return reload();
  }

  /** A list that the server finds outdated is drawn again. */
  function redrawingOnFailure(request) {
    return request.catch((error) => {
      if (error.status) reload();
      throw error;
    });
  }

  async function settle(prefer, photos) {
    fill(report);
    const asked = act("POST", "conflicts/settle", { listed: shown.listed, prefer, photos });
    const { action, unlisted } = await redrawingOnFailure(asked);
    if (unlisted)
      complain(`Not settled: ${counted(unlisted, "photo")} changed after the list was drawn.`);
    await (action ? reload.ended() : reload());
  }

  async function write(isTrial) {
    if (isWriting || !controls.querySelector("#most").reportValidity()) return;
    isWriting = true;
    buttons.ariaBusy = "true";
    try {
      const asked = { ...shown, dry_run: isTrial };
      if (asked.embed && !isTrial && !(await mayEmbed())) return;
      fill(report);
      const written = await redrawingOnFailure(withProgress(send("POST", "changes/write", asked)));
      record(written.action);
      if (signal.aborted) return leaveWord(written);
      await (written.action ? reload.ended() : reload()).finally(() =>
        fill(report, outcome(written, isTrial)),
      );
    } finally {
      isWriting = false;
      buttons.ariaBusy = null;
    }
  }

  /** For a write that ends after the user has gone to another view. */
  function leaveWord({ counts }) {
    const run = () => (location.hash = href("changes"));
    if (counts.failed)
      complain(`${counted(counts.failed, "file")} could not be written.`, { label: "Show", run });
  }

  const listProblems = async () => fill(problems, problemList(await get("problems", {}, signal)));
  on("undone", () => fill(report), signal);
  onOutdated(reload, signal);
  on("indexed", listProblems, signal);
  await Promise.all([reload(), listProblems()]);
  return h(
    "div.page",
    h("header", heading, h("div.toolbar", controls, buttons)),
    choice,
    report,
    rest,
    waiting,
    problems,
  );
}
