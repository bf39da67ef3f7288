// The library's advice for a terminal, put in terms of the page's own controls.
//
// Only its own phrases are replaced, so names and keywords in a message stay as they are. They are
// matched as text because most come in no error: they are warnings, or reasons that catalogs keep.
// A test fails when the library gains a phrase that is not here, or loses one that is.

const RESCAN = "“Look for new photos”";
const LEXICONS = "under Keywords, Lexicons";
const CHARSETS = "“Text in an old character set” in the guide to writing";

export const ADVICE = [
  [/Run `tagkin index( FOLDER)?`( again| to its end)?/, `Use ${RESCAN}`],
  [/run `tagkin index`/, `use ${RESCAN}`],
  [/`tagkin index( FOLDER)?`/, RESCAN],
  [/ Run `tagkin index FOLDER --descriptors \S+`\./, ""],
  [/name it with `tagkin index FOLDER --charset NAME`/, `see ${CHARSETS}`],
  [/Index the folder with --charset, such as .* Polish/, `See ${CHARSETS}`],
  [/`tagkin undo \w+` takes that back/, "History can take that back"],
  [/ `tagkin (keywords` lists keywords|lexicon list` shows them)\./, ""],
  [/with `tagkin lexicon add wordnet`/, `by downloading English ${LEXICONS}`],
  [/`tagkin lexicon add wordnet` fetches/, "Downloading English fetches"],
  [/run `tagkin lexicon add (\S+)`/, `add $1 ${LEXICONS}`],
  [/Give --lang CODE/, "Choose its language"],
  [/but --lang is \w+/, "but another language is chosen"],
  [/--lang names (the language .*), so not en\./, "Choose $1, so not English."],
  [/or for `index` use --column \w+=HEADER/, "or name the column"],
  [/(inside the files?) \(--embed\)/, "$1"],
  [/To remove that: exiftool .*/, "ExifTool can remove it."],
];

export const inPageWords = (message) =>
  ADVICE.reduce((text, [phrase, words]) => text.replace(phrase, words), String(message));
