// The files that indexing could not read.

import { h } from "../../core/dom.js";
import { baseName, capitalised, counted } from "../../core/words.js";

export function problemList({ total, problems }) {
  const row = ({ file, cause }) =>
    h("li", h("bdi", { title: file }, baseName(file)), h("span", capitalised(cause)));
  return (
    total > 0 &&
    h(
      "details.problems",
      h("summary", `${counted(total, "file")} could not be read in full`),
      h("ul", problems.map(row)),
      total > problems.length &&
        h("p.note", h("code", "tagkin status --problems"), " lists them all."),
    )
  );
}
