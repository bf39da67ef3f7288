// Views whose code the first screen does not wait for.

import { NO_ANSWER } from "./api.js";
import { emit, on } from "./events.js";

const AFTER_FIRST_SCREEN = 1500;

/** Each of `loaders` resolves to a view. They are loaded on first use, or soon anyway. */
export function lazyViews(loaders) {
  // What fails here fails again when its view is opened.
  setTimeout(() => Promise.allSettled(Object.values(loaders).map((load) => load())), AFTER_FIRST_SCREEN);

  const lazy = (load) => async (params, signal) => {
    const view = await load().catch((error) => {
      if (!(error instanceof TypeError)) throw error;
      // A browser never asks twice for a module, so only a reload can bring it.
      on("reconnected", () => location.reload(), signal);
      emit("disconnected");
      throw Object.assign(new Error(NO_ANSWER), { name: "ApiError" });
    });
    signal.throwIfAborted();
    return view(params, signal);
  };
  return Object.fromEntries(Object.entries(loaders).map(([name, load]) => [name, lazy(load)]));
}
