// The files that indexing could not read.

import { h } from "../../core/dom.js";
import { inPageWords } from "../../core/messages.js";
import { status } from "../../core/status.js";
import { baseName, capitalised, counted, folderName, number } from "../../core/words.js";

export function problemList({ total, problems }) {
  const row = ({ file, cause }) =>
    h(
      "li",
      h("bdi", `${folderName(file, status.folders)}/${baseName(file)}`),
      h("span", capitalised(inPageWords(cause))),
    );
  return (
    total > 0 &&
    h(
      "details.problems",
      h("summary", `${counted(total, "file")} could not be read in full`),
      h("ul", problems.map(row)),
      total > problems.length && h("p.note", `These are the first ${number(problems.length)}.`),
    )
  );
}
