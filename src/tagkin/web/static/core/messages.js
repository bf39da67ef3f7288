// The library words its advice for a terminal. Here it is put in terms of the page's own controls.

const RESCAN = "“Look for new photos”";
const LEXICONS = "under Keywords, Lexicons";

// Advice that the page has a control for. The first that fits a passage rewrites it.
const CONTROLS = [
  [
    /\b([Rr])un `tagkin index(?: FOLDER)?`(?: again| to its end)?/g,
    (_, r) => `${r === "R" ? "Use" : "use"} ${RESCAN}`,
  ],
  [/`tagkin index(?: FOLDER)?`/g, RESCAN],
  [/`tagkin undo \d+` takes that back/g, "History can take that back"],
  [/ with `tagkin lexicon add \w+`(?:, such as `\w+`)?/g, ` ${LEXICONS}`],
  [/: `tagkin lexicon add \w+`/g, `: download it ${LEXICONS}`],
  [/`tagkin lexicon add \w+` fetches/g, "Downloading English fetches"],
  [/run `tagkin lexicon add (\S+\.zip)`/g, `add $1 ${LEXICONS}`],
  [/Give --lang CODE/g, "Choose its language"],
  [/but --lang is (\w+)/g, "but another language is chosen"],
  [/--lang names the language (.*), so not en\./g, "Choose the language $1."],
  [/or for `index` use --column \w+=HEADER/g, "or name the column"],
  [/ \(--embed\)/g, ""],
];

// Advice that only a terminal can follow is sent there, since the cause stands before it.
const FOR_A_TERMINAL = [
  [
    /name it with `tagkin index FOLDER --charset NAME`|[Ii]ndex the folder with --charset.*/g,
    "name the character set: see “Text in an old character set” in the guide to writing",
  ],
  [/To remove that: exiftool .*/g, "ExifTool can remove it."],
];

// Whatever else names a command or an option loses that sentence or clause.
const COMMAND = /`tagkin\b[^`]*`|(?<=^|[\s(])--[a-z][a-z-]+(?=[\s,.;)]|$)/;
const PASSAGES = /(?<=[.;?]\s)|(?=, or )/;

function withoutCommands(text) {
  const [cause, ...advice] = text.split(PASSAGES);
  const kept = advice.filter((passage) => !COMMAND.test(passage));
  if (kept.length === advice.length) return text;
  return `${[cause, ...kept].join("").replace(/[\s.;,]+$/, "")}.`;
}

/** A message from the server, without commands, options or backticks. */
export function inPageWords(message) {
  let text = String(message);
  for (const [passage, words] of [...FOR_A_TERMINAL, ...CONTROLS])
    text = text.replace(passage, words);
  return withoutCommands(text)
    .replace(/`([^`]*)`/g, "“$1”")
    .replace(/(?<=\. )name the/, "Name the");
}

const FIELDS = {
  accept: "a keyword",
  reject: "a keyword",
  old: "the keyword",
  branch: "the keyword",
  new: "the new name",
  q: "the search",
  max_keywords: "the most keywords",
  since: "the From date",
  until: "the To date",
};

const FAULTS = [
  [/^String should have at least 1 character/, "cannot be empty"],
  [/^String should have at most (\d+) characters/, "can have at most $1 characters"],
  [/^Input should be greater than or equal to (\d+)/, "must be at least $1"],
  [/^Input should be less than (?:or equal to )?\d+/, "is too large"],
  [/^Input should be a valid integer.*/, "must be a whole number"],
  [/^Field required/, "is missing"],
];

/** From the server's form, which is `body.new: String should have at least 1 character.` */
export function invalidInput(detail) {
  const [, place, fault] = /^(.*?): (.*?)\.?$/s.exec(detail) ?? ["", "input", ""];
  const field = place.split(".").findLast((part) => !/^\d+$/.test(part));
  const subject = FIELDS[field] ?? `the ${field.replaceAll("_", " ")}`;
  const known = FAULTS.find(([pattern]) => pattern.test(fault));
  const sentence = `${subject} ${known ? fault.replace(...known) : "is not valid"}.`;
  return sentence[0].toUpperCase() + sentence.slice(1);
}
