// What only the tagger knows of keywords. In a large collection it takes long, so it waits for a click.

import { get } from "../../core/api.js";
import { status } from "../../core/status.js";

const QUICK_UP_TO = 400; // tagged photos

export function measurements(signal) {
  let isWanted = status.photos - status.untagged <= QUICK_UP_TO;
  let result;

  async function measure() {
    const qualities = await get("keywords/quality", {}, signal);
    return { qualities, names: await get("keywords/names", {}, signal) };
  }

  const outdate = () => (result = null);
  return {
    outdate,
    isWanted: () => isWanted,
    get() {
      isWanted = true;
      if (!result) (result = measure()).catch(outdate);
      return result;
    },
  };
}
