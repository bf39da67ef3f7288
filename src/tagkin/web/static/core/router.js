// The address holds the view and its state, as in #/search?q=tiger.

import { emptyState, welcome } from "../parts/empty.js";
import { settled } from "./actions.js";
import { toParams } from "./api.js";
import { fill, h } from "./dom.js";
import { emit, on } from "./events.js";
import { firstStatus, status } from "./status.js";
import { capitalised } from "./words.js";

let root, views, leaving, reopen, drawn;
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
  return render();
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
  else render();
}

export const viewTitle = (name) => (name === "search" ? "Library" : capitalised(name));

/**
 * Draws the view that the address names. A view gets the address's parameters and a signal that
 * aborts when the user leaves, and returns its element.
 */
export async function render() {
  uncover(false);
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const [, asked] = /^(?:#\/)?([^?]*)/.exec(location.hash);
  const params = addressed();
  const name = Object.hasOwn(views, asked) ? asked : "search";
  document.title = `${viewTitle(name)} – tagkin`;
  emit("routed", name);
  // The old view stays until the new one is ready, but takes no more input.
  root.setAttribute("aria-busy", "true");
  const covered = history.state?.cover;
  let content;
  try {
    await Promise.all([firstStatus, settled()]);
    signal.throwIfAborted();
    if (status.photos) content = await views[name](params, signal);
    else {
      content = welcome();
      on("status", () => (status.photos ? render() : fill(root, welcome())), signal);
    }
  } catch (error) {
    const again = h("button", { onclick: render }, "Try again");
    content = emptyState("warning", "This view could not be shown", error.message, again);
  }
  if (signal.aborted) return;
  fill(root, h("h1.unseen", viewTitle(name)), content);
  root.removeAttribute("aria-busy");
  if (!root.contains(document.activeElement)) root.focus({ preventScroll: true });
  drawn = location.hash;
  if (covered) reopen(covered);
}

export function startRouter(element, namedViews, reopenCover) {
  [root, views, reopen] = [element, namedViews, reopenCover];
  addEventListener("popstate", travelled);
  render();
}
