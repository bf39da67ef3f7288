// Changes to the catalog: sent one at a time in the order made. U undoes only this tab's own.

import { caution, complain, dismissCaution, dismissNews, tell, withdraw } from "../parts/toasts.js";
import { send } from "./api.js";
import { emit } from "./events.js";
import { recall, store } from "./stored.js";
import { capitalised, number } from "./words.js";

const MOST_UNDOABLE = 500;

let last = Promise.resolve();
let waiting = 0;

function inTurn(work) {
  waiting += 1;
  const result = last.then(work);
  last = result.catch(() => {});
  // A new promise, so that a failure that the caller does not handle is still shown.
  return result.finally(() => (waiting -= 1));
}

/** Resolves once the server has answered all changes made so far. */
export const settled = () => last;

/** Makes an action undoable here. `photo` is the one to go back to when it is undone. */
export function record(action, photo) {
  if (!action) return;
  store("actions", [...recall("actions"), { id: action.id, photo }].slice(-MOST_UNDOABLE));
  dismissCaution();
  tell(capitalised(action.summary), { label: "Undo", run: () => undo(action.id) });
  emit("changed");
}

export const act = (method, path, body, photo) => actBy(() => send(method, path, body), photo);

export function actBy(request, photo) {
  return inTurn(async () => {
    const reply = await request().catch((error) => {
      // Said in full, so that it outlasts the news that the connection is back.
      if (error.status === 0)
        error.message = `That change may not have been saved. ${error.message}`;
      throw error;
    });
    record(reply.action, photo);
    if (reply.kept?.length) complain(`Left as it was decided elsewhere: ${reply.kept.join(", ")}.`);
    return reply;
  });
}

function report({ action, restored, left, warnings, notes }) {
  const counts = `${number(restored)} restored${left ? `, ${number(left)} left alone` : ""}`;
  const verdict = !left ? "Undone" : restored ? "Partly undone" : "Undoing changed nothing";
  const message = `${verdict}: ${action.summary}${action.kind === "settings" ? "" : ` (${counts})`}`;
  if (!left && !notes.length) return tell(message);
  const unlisted = left > warnings.length ? [`And ${number(left - warnings.length)} more.`] : [];
  caution(message, [...notes, ...warnings, ...unlisted]);
}

/** Takes back any entry by its id, or else this tab's last. Resolves to whether it is gone. */
export function undo(id) {
  return inTurn(async () => {
    const entry = recall("actions").findLast((each) => !id || each.id === id) ?? (id && { id });
    if (!entry) {
      const run = () => (location.hash = "#/history");
      return tell("Nothing to undo in this tab", { label: "Open History", run });
    }
    let isGone = true;
    // What was said of it before would contradict the outcome.
    dismissNews();
    withdraw("undo");
    try {
      report(await send("POST", `actions/${entry.id}/undo`));
    } catch (error) {
      complain(`The undo did not go through. ${error.message}`, null, "undo");
      // It was undone elsewhere. After any other failure it can be tried again.
      isGone = error.code === "nothing_to_undo";
      if (!error.status) return false;
    }
    const others = recall("actions").filter((each) => each.id !== entry.id);
    if (isGone) store("actions", others);
    // A write that could not be taken back whole may have been taken back in part.
    emit("changed");
    emit("undone", { ...(isGone && entry), id: entry.id, isGone });
    return isGone;
  });
}

addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // Saves a field that is being edited.
  if (waiting) event.preventDefault();
});
