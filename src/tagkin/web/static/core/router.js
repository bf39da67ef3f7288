// The address holds the view and its state, as in #/search?q=tiger.

import { emptyState } from "../parts/empty.js";
import { settled } from "./actions.js";
import { toParams } from "./api.js";
import { fill, h } from "./dom.js";
import { emit, on } from "./events.js";
import { firstStatus, status } from "./status.js";
import { capitalised } from "./words.js";

// What needs no photos. Undoing can bring them back.
const ALWAYS = ["history"];

let root, views, welcome, reopen, leaving, drawn;
/** What lies over the view as a step of its own for Back: `{ hash, close }`. */
let cover = null;

export function href(view, values) {
  const query = String(toParams(values));
  return `#/${view}${query && `?${query}`}`;
}

/** The parameters in the address now, which after Back are ahead of the view on the screen. */
export const addressed = () => new URLSearchParams(/\?(.*)$/s.exec(location.hash)?.[1]);

/** A copy of `params` with these changed. */
export function changed(params, changes) {
  const kept = [...params].filter(([name]) => !(name in changes));
  return new URLSearchParams([...kept, ...toParams(changes)]);
}

export function go(view, values, state = null) {
  if (cover && href(view, values) === location.hash) return Promise.resolve(history.back());
  if (href(view, values) !== location.hash) history.pushState(state, "", href(view, values));
  return draw(true);
}

/** Notes a view's state in the address, without a step for Back. */
export function note(view, values) {
  history.replaceState(history.state, "", href(view, values));
  drawn = location.hash;
  if (cover) cover.hash = drawn;
}

/**
 * Makes something that covers the view a step for Back, which then calls `close(true)` and leaves
 * the view as it is. Going anywhere else calls `close(false)`.
 */
export function coverView(close) {
  if (!cover && !history.state?.cover) history.pushState(history.state, "");
  uncover(false);
  cover = { hash: location.hash, close };
}

/** Notes what the cover needs to come back after Forward or a reload. */
export function noteCover(state) {
  if (cover) history.replaceState({ ...history.state, cover: state }, "");
}

function uncover(viewStays) {
  const close = cover?.close;
  cover = null;
  close?.(viewStays);
}

function travelled() {
  if (cover?.hash === location.hash) uncover(true);
  else if (history.state?.cover && drawn === location.hash) reopen(history.state.cover);
  else draw(true);
}

export const viewTitle = (name) => (name === "search" ? "Library" : capitalised(name));

/** Draws the view anew. The focus and typed text stay where they are. */
export const render = () => draw(false);

/**
 * Draws the view that the address names. A view gets the address's parameters and a signal that
 * aborts when the user leaves, and returns its element.
 */
async function draw(isArrival) {
  uncover(false);
  leaving?.abort();
  drawn = null; // The old view is dead, though Back may come while it is still on the screen.
  const { signal } = (leaving = new AbortController());
  const [, asked] = /^(?:#\/)?([^?]*)/.exec(location.hash);
  const name = Object.hasOwn(views, asked) ? asked : "search";
  document.title = `${viewTitle(name)} – tagkin`;
  emit("routed", name);
  // The old view stays until the new one is ready, but takes no more input.
  root.setAttribute("aria-busy", "true");
  const [covered, focused] = [history.state?.cover, document.activeElement];
  const content = await contentOf(name, addressed(), signal);
  if (signal.aborted) return;
  fill(root, h("h1.unseen", viewTitle(name)), content);
  root.removeAttribute("aria-busy");
  // The link that led here would keep the keys from the view.
  const now = document.activeElement;
  if (now === document.body || (isArrival && now === focused && !root.contains(now)))
    root.focus({ preventScroll: true });
  drawn = location.hash;
  if (covered) reopen(covered);
}

async function contentOf(name, params, signal) {
  try {
    await Promise.all([firstStatus, settled()]);
    signal.throwIfAborted();
    const isShown = () => Boolean(status.photos) || ALWAYS.includes(name);
    const wasShown = isShown();
    on("status", () => isShown() !== wasShown && render(), signal);
    return await (wasShown ? views[name] : welcome)(params, signal);
  } catch (error) {
    if (!["ApiError", "AbortError"].includes(error.name)) reportError(error);
    on("reconnected", render, signal);
    const again = h("button", { onclick: render }, "Try again");
    return emptyState("warning", "This view could not be shown", error.message, again);
  }
}

/** `welcome` stands in for the views while there are no photos. `reopen` gets a cover's note. */
export function startRouter(element, namedViews, standIns) {
  [root, views] = [element, namedViews];
  ({ welcome, reopen } = standIns);
  addEventListener("popstate", travelled);
  draw(true);
}
