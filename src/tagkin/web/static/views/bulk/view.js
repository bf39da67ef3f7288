// Bulk: many photos at once, by group or by keyword.

import { get } from "../../core/api.js";
import { recall } from "../../core/stored.js";
import { candidatesView } from "./candidates.js";
import { groupView } from "./group.js";
import { startView } from "./start.js";

export async function bulkView(params, signal) {
  if (params.has("keyword")) return candidatesView(params.get("keyword"), signal);
  if (params.has("folder")) {
    const { photos } = await get("search/ids", { folder: params.get("folder") }, signal);
    const folder = (await get("folders", {}, signal)).find(({ id }) => id === params.get("folder"));
    if (!folder) throw new Error("That folder is no longer in the catalog.");
    return groupView(folder.name, photos, signal);
  }
  const selected = params.has("selection") ? recall("selection") : [];
  return selected.length ? groupView("Selected photos", selected, signal) : startView(signal);
}
