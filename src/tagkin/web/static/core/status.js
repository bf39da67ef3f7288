// The catalog's counts and running jobs, kept current.

import { get } from "./api.js";
import { debounced, emit, on } from "./events.js";

const BUSY_INTERVAL = 700;
const IDLE_INTERVAL = 5000;
const CUT_INTERVAL = 2000;
// A cut cable gives no error; it only never answers.
const PATIENCE = 30_000;

export const status = { photos: 0, folders: [], jobs: [], unreachable: "" };

let timer, arrived;
let [asked, answered] = [0, 0];
let wasCut = false;
export const firstStatus = new Promise((resolve) => (arrived = resolve));

export const job = (kind) => status.jobs.find((each) => each.kind === kind);
export const isIndexing = () => Boolean(job("index")?.running);
const lastIndexed = () => !isIndexing() && job("index")?.id;

async function fetchStatus() {
  try {
    return { ...(await get("status", {}, AbortSignal.timeout(PATIENCE))), unreachable: "" };
  } catch (error) {
    return { unreachable: error.message };
  }
}

export async function refreshStatus() {
  const turn = ++asked;
  const found = await fetchStatus();
  if (turn < answered) return;
  answered = turn;
  const [before, indexed] = [JSON.stringify(status), lastIndexed()];
  const isBack = wasCut && !found.unreachable;
  wasCut = Boolean(found.unreachable);
  Object.assign(status, found);
  arrived();
  if (JSON.stringify(status) !== before) emit("status");
  if (isBack) emit("reconnected");
  if (lastIndexed() && lastIndexed() !== indexed) emit("indexed");
  const isBusy = status.jobs.some((each) => each.running);
  clearTimeout(timer);
  if (!document.hidden)
    timer = setTimeout(refreshStatus, wasCut ? CUT_INTERVAL : isBusy ? BUSY_INTERVAL : IDLE_INTERVAL);
}

/** Any request can be the first to notice, and the cut may be over before the next look. */
function noticeCut() {
  if (wasCut) return;
  wasCut = true;
  clearTimeout(timer);
  timer = setTimeout(refreshStatus, BUSY_INTERVAL);
}

/** Waits for a request that starts a job, with the job's progress on show. */
export function withProgress(request) {
  setTimeout(refreshStatus, 300);
  return request.finally(refreshStatus);
}

on("changed", debounced(refreshStatus, 400));
on("disconnected", noticeCut);
addEventListener("online", refreshStatus);
document.addEventListener("visibilitychange", refreshStatus);
// Here and not in main.js, so that the server answers while the other modules start.
refreshStatus();
