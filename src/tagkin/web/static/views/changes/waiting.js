// How many photos wait to be written, by the options that this tab last chose.

import { get } from "../../core/api.js";
import { debounced, emit, on, onOutdated } from "../../core/events.js";
import { status } from "../../core/status.js";
import { recall, store } from "../../core/stored.js";

/** `embed` and `max_keywords`, each left out until the user has set it. */
export const chosenOptions = () => recall("write options")[0] ?? {};

export const chooseOptions = (changes) =>
  store("write options", [{ ...chosenOptions(), ...changes }]);

/** Asks for one page of the list, and tells the badge. */
export async function listWaiting(values, signal) {
  const list = await get("changes", { quick: true, ...chosenOptions(), ...values }, signal);
  emit("waiting", list);
  return list;
}

/** Calls `show` with the count, and with whether more may follow, whenever that changes. */
export function watchWaiting(show) {
  let view;
  // The Changes view asks by itself, so that its heading and the badge come from one answer.
  const count = debounced(
    () => status.unreachable || view === "changes" || listWaiting({ limit: 0 }),
    1000,
  );
  on("routed", (name) => (view = name));
  on("waiting", ({ total, unchecked }) => show(total, unchecked > 0));
  onOutdated(count);
  count();
}
