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
const COMMAND = /`(?:tagkin\b|[^`]* --)[^`]*`|(?<=^|[\s(])--[a-z][a-z-]+(?=[\s,.;)]|$)/;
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
    .replace(/`(?:tagkin )?([^`]*)`/g, "“$1”")
    .replace(/(?<=^|[\s(])--([a-z][a-z-]+)(?=[\s,.;)]|$)/g, "“$1”")
    .replace(/(?<=\. )name the/, "Name the");
}
