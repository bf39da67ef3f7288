// Adding a lexicon from anywhere in the page, and saying what came of it.

import { send } from "../core/api.js";
import { emit } from "../core/events.js";
import { withProgress } from "../core/status.js";
import { counted, languageName } from "../core/words.js";
import { caution, complain, tell, withdraw } from "./toasts.js";

const MOST_NAMED = 3;

/** Waits for a request that adds lexicons, with its progress on show. Emits "lexicons". */
export async function addLexicons(request) {
  const { lexicons, replaced, warnings } = await withProgress(request);
  const names = lexicons.map(({ name, language }) => `${name} (${languageName(language)})`);
  const what = names.length > MOST_NAMED ? counted(names.length, "lexicon") : names.join(", ");
  const instead = replaced.length ? `, in place of ${counted(replaced.length, "earlier one")}` : "";
  if (warnings.length) caution(`Added ${what}${instead}`, warnings);
  else tell(`Added ${what}${instead}`);
  emit("lexicons");
}

/**
 * Downloads a language's wordnet at once, so the caller's control must say that it downloads.
 * Resolves to whether it was added. A failure is shown, with a button that resumes.
 */
export async function downloadLexicon(language) {
  withdraw("lexicon");
  try {
    await addLexicons(send("POST", "lexicons/download", { language }));
    return true;
  } catch (error) {
    const again = { label: "Try again", run: () => downloadLexicon(language) };
    complain(error.message, again, "lexicon");
    return false;
  }
}
