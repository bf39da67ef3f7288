// Review: one large photo at a time, all by keyboard.

import { fill, h } from "../../core/dom.js";
import { debounced, on } from "../../core/events.js";
import { bindKeys } from "../../core/keys.js";
import { changed, go, href, note } from "../../core/router.js";
import { isIndexing, status } from "../../core/status.js";
import { number } from "../../core/words.js";
import { iconButton } from "../../parts/buttons.js";
import { emptyState } from "../../parts/empty.js";
import { folderSelect } from "../../parts/folder-select.js";
import { keepKeysFree } from "../desk/pointer.js";
import { openViewer } from "../viewer/viewer.js";
import { reviewKeys } from "./keys.js";
import { Loader } from "./loader.js";
import { Panel } from "./panel.js";
import { Queue } from "./queue.js";
import { stage } from "./stage.js";

const PREPARED = 3;
// Fetching ahead waits for a pause, so that it does not hold up what the user is waiting for.
const PAUSE = 250;
const ORDERS = { "": "Teaching order", oldest: "Oldest first", newest: "Newest first" };

export async function reviewView(params, signal) {
  const queue = new Queue(params, signal);
  const loader = new Loader(signal);
  const [name, facts, position] = [h("bdi.name"), h("span.facts"), h("span.position")];
  const leave = () => queue.isSearch && go("search", queue.query, { firstInSight: queue.at });
  const findSimilar = () => panel.photo && go("search", { like: panel.photo.id });
  const order = h(
    "select",
    {
      "aria-label": "Order",
      value: params.get("order") ?? "",
      onchange: () => restart({ order: order.value }),
    },
    Object.entries(ORDERS).map(([value, text]) => h("option", { value }, text)),
  );
  const heading = h(
    "header",
    queue.isSearch && iconButton("left", "Back to the results", leave),
    h("p", name, facts),
    position,
    !queue.isSearch &&
      h(
        "div.queue",
        order,
        folderSelect(params.get("folder"), "All folders", (folder) => restart({ folder }), signal),
      ),
    iconButton("expand", "Look closer", enlarge),
    iconButton("similar", "More like this", findSimilar),
  );
  const photos = stage(heading, { onStep: step, onChoose: choose, onEnlarge: enlarge });
  const panel = new Panel({
    loader,
    signal,
    hint: params.get("hint") ?? "",
    onChange: lookAhead,
    onOpen: choose,
    onNext: (hasKeywords) => {
      if (hasKeywords) queue.markAnswered();
      step(1);
    },
  });
  const element = h("div.review", photos.element, panel.element);
  const prepare = debounced(
    () => signal.aborted || loader.prepare(queue.upcoming(PREPARED), panel.suggestions.hintText),
    PAUSE,
  );
  let turn = 0;
  let extending = null;
  let hasFailed = false;

  async function step(by) {
    if (by > 0 && extending && !queue.upcoming(1).length) {
      panel.open(null);
      await panel.waitFor(extending);
    }
    if (queue.at + by < 0 || queue.at + by > queue.ids.length) return;
    queue.at += by;
    show();
  }

  function restart(changes) {
    document.activeElement.blur(); // Or the menu would keep the keyboard.
    go("review", changed(params, { photo: null, ...changes }));
  }

  function choose(id) {
    queue.moveTo(id);
    show();
  }

  function enlarge() {
    const { ids, at, current } = queue;
    const onclose = (index) => ids[index] !== current && choose(ids[index]);
    if (current) openViewer(ids, at, { onclose, ontag: null });
  }

  function lookAhead() {
    if (signal.aborted) return;
    note("review", changed(params, { photo: queue.current, hint: panel.suggestions.hintText }));
    prepare();
  }

  function showPosition() {
    const place = queue.current ? `${number(queue.at + 1)} of ${number(queue.ids.length)}` : "";
    fill(position, queue.isWhole ? place : `${number(status.untagged)} untagged`);
  }

  async function extend() {
    if (extending) return;
    await (extending = queue.load()).finally(() => (extending = null));
    if (queue.current && panel.element.hidden) return show();
    photos.showStrip(queue);
    showPosition();
    lookAhead();
  }

  function showPhoto(photo) {
    photos.showPhoto(photo, () => loader.image(photo.id));
    name.title = photo.files.join("\n");
    fill(name, photo.name);
    const taken = photo.facts.date?.[0].replace(/T(\d\d:\d\d).*/, " $1");
    fill(facts, [taken, photo.place].filter(Boolean).join("  ·  "));
  }

  function showFailure(error) {
    if (error.name !== "ApiError") throw error;
    hasFailed = true;
    const again = h("button", { onclick: show }, "Try again");
    photos.showInstead(emptyState("warning", "This photo did not load", error.message, again));
  }

  async function show() {
    const thisTurn = ++turn;
    const id = queue.current;
    hasFailed = false;
    panel.open(id);
    panel.element.hidden = !id;
    photos.showInstead(!id && finished(queue, leave));
    photos.showStrip(queue);
    [name, facts].forEach((each) => fill(each));
    showPosition();
    lookAhead();
    if (id) {
      const { photo: ready, isOld, suggested, isFresh } = loader.take(id, panel.suggestions.hintText);
      const photo = ready ?? (await loader.photo(id).catch((error) => error));
      if (thisTurn !== turn) return;
      if (photo instanceof Error) return showFailure(photo);
      showPhoto(photo);
      panel.show(photo, suggested, isFresh);
      if (isOld) panel.reread(id);
    }
    if (thisTurn > 1 && queue.isStale) await extend();
  }

  on(
    "undone",
    ({ photo }) => {
      loader.forget();
      if (photo) queue.moveTo(photo);
      show();
    },
    signal,
  );
  on(
    "status",
    () => {
      showPosition();
      if (!queue.current && !queue.isWhole && !status.unreachable) return extend();
    },
    signal,
  );
  on("reconnected", () => (hasFailed ? show() : panel.photo?.files && showPhoto(panel.photo)), signal);
  keepKeysFree(element);
  bindKeys(reviewKeys(panel, { step, findSimilar, enlarge, leave }), signal);

  if (queue.current) extend();
  else await queue.load();
  await show();
  return element;
}

function finished(queue, leave) {
  if (queue.isSearch) {
    return emptyState(
      "check",
      "That was the last result",
      "",
      h("button", { onclick: leave }, "Back to the results"),
    );
  }
  const text = isIndexing()
    ? "More photos will appear here as they are indexed."
    : "New keywords are in the catalog. Your files get them when you write the changes.";
  return emptyState(
    "check",
    queue.ids.length ? "You have reached the end" : "Nothing to review",
    queue.ids.length || isIndexing()
      ? text
      : "Every photo here has keywords. To edit some, select them in the library.",
    h("a.button.primary", { href: href("changes") }, "See the changes"),
    h("a.button", { href: href("search") }, "Browse the photos"),
  );
}
