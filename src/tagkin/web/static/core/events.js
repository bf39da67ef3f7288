// What one part of the page tells the others: status, indexed, changed, undone, routed and others.

const bus = new EventTarget();

export function emit(name, detail) {
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, listener, signal) {
  bus.addEventListener(name, (event) => listener(event.detail), { signal });
}

/** Calls `listener` with the cause whenever the catalog may differ from what was read of it. */
export function onOutdated(listener, signal) {
  for (const name of ["changed", "indexed", "reconnected"]) on(name, () => listener(name), signal);
  const onReturn = () => document.hidden || listener("returned");
  document.addEventListener("visibilitychange", onReturn, { signal });
}

/** Runs `work` once the calls have paused for this long. */
export function debounced(work, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

/**
 * Makes a function of `work(signal, ...values)` whose every call aborts the one before. All calls
 * resolve when the latest has ended, which `ended()` waits for too.
 */
export function superseding(work, signal) {
  let running, latest;
  function start(...values) {
    running?.abort();
    const own = (running = new AbortController());
    return (latest = work(AbortSignal.any([signal, own.signal]), ...values).catch((error) => {
      if (own.signal.aborted) return latest;
      throw error;
    }));
  }
  return Object.assign(start, { ended: () => latest });
}
