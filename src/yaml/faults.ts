import type { Span } from '../model/resource.ts';

export const MAX_DEPTH = 500;
/** The full reader needs about a kilobyte of memory for each. */
export const MAX_TOKENS = 1_000_000;

/** No message quotes the source: until a document is read, nobody knows whether it is a Secret. */
const FAULTS = {
  separator: [
    'a line that starts with --- separates documents, and may hold nothing else but a comment',
    'Move the rest to the next line, or indent the line if it is part of a value.',
  ],
  separatorBreak: [
    'this --- is followed by a line end other than LF or CRLF, so kubectl takes the next lines for part of it',
    'Save the file with LF line ends.',
  ],
  separatorComment: ['the comment touches the --- before it', 'Put a space between --- and #.'],
  endMarker: ['this ... ends a document that has not begun', 'Remove the line; documents are separated by ---.'],
  directive: ['kubectl does not accept a directive such as %YAML here', 'Remove the line that starts with %.'],
  afterJson: [
    'after two JSON objects kubectl reads the whole file as JSON, and this is not valid JSON',
    'Correct the JSON, or put a --- line between all the documents.',
  ],
  control: [
    'the line holds a control character, which YAML does not allow',
    'Remove it, or write it as an escape such as \\x1b between double quotes.',
  ],
  nul: ['the text holds NUL bytes, as UTF-16 without a byte order mark does', 'Save the file as UTF-8.'],
  tab: ['the line is indented with a tab', 'Replace the tab with spaces.'],
  template: [
    'this {{ }} is a template expression, which kubectl cannot read',
    'Render the template first or exclude the file. If the braces are part of a value, put the value in quotes.',
  ],
  conflict: ['the document holds a merge conflict marker', 'Resolve the conflict and remove its markers.'],
  reserved: [
    'a value cannot start with this character unless it is in quotes',
    'Put the value in quotes, or remove the character.',
  ],
  openQuote: [
    'the quote that opens here is not closed where the value ends',
    'Add the closing quote. Inside a value, write a double quote as \\" and a single quote twice.',
  ],
  afterValue: [
    'more text follows a value that has already ended',
    'Put the whole value in one pair of quotes, or remove what follows it.',
  ],
  escape: [
    'kubectl does not know this backslash escape',
    'Write the backslash twice, or put the value in single quotes, where a backslash is an ordinary character.',
  ],
  surrogate: [
    'this escape is not a whole Unicode character',
    'Write the character itself, or one escape with eight digits such as \\U0001F600.',
  ],
  openBracket: ['the bracket that opens here is not closed', 'Add the closing bracket, or put the value in quotes.'],
  inBrackets: [
    'a comma or a closing bracket is missing here, or there is one comma or colon too many',
    'Put one comma between entries and close each bracket. Put in quotes any value that holds one of , : [ ] { }.',
  ],
  questionMark: ['between brackets, kubectl does not take a ? as part of a value', 'Put the value in quotes.'],
  blockHeader: [
    'the | or > that opens a block of text is followed by more on its line',
    'Start the text on the next line, or put the value in quotes.',
  ],
  colonInValue: [
    'the value holds a colon that YAML takes for the end of another key',
    'Put the value in quotes, or start the nested key on a line of its own.',
  ],
  dashInValue: [
    'a list cannot start on the line of its key',
    'Move the item to the next line, or put the value in quotes.',
  ],
  missingColon: [
    'the line is not a key with its value, nor part of the value above',
    'Write it as "key: value", with a space after the colon, or correct its indentation.',
  ],
  missingKey: ['this colon has no key before it on its line', 'Put the colon right after its key.'],
  overIndented: [
    'this key is indented under a key that already has a value',
    'Line it up with the keys beside it. If it is part of the text above, put that text in quotes.',
  ],
  indentation: [
    'the line does not line up with the keys or list items around it',
    'Indent it exactly as far as the other entries of its map or list.',
  ],
  longKey: [
    'a key and its colon must be on one line, within 1024 characters',
    'Shorten the key, or put the colon right after it.',
  ],
  key: ['a key cannot be null, a list, a map or an integer beyond 64 bits', 'Put the key in quotes.'],
  notFinite: ['the number is infinite or not a number, which JSON cannot hold', 'Put it in quotes if it is text.'],
  anchorName: [
    'a value that starts with * or & is an alias or an anchor, whose name may hold only letters, digits, - and _',
    'Put the value in quotes, or correct the name.',
  ],
  unknownAnchor: [
    'this alias names no anchor above it in the same document',
    'Define the anchor first; anchors do not reach past ---. If the * is part of the value, put it in quotes.',
  ],
  circularAlias: ['this alias is inside the value that it stands for', 'Point it at an anchor outside that value.'],
  aliasExpansion: [
    'the aliases expand to far more than the document itself holds',
    'Use fewer aliases of values that hold aliases themselves.',
  ],
  properties: [
    'a value can have one anchor and one tag, and an alias can have neither',
    'Remove the extra one, or put the value in quotes.',
  ],
  tag: ['a value that starts with ! has a tag, and this tag is not valid', 'Put the value in quotes.'],
  tagMismatch: ['the value is not of the type that its tag names', 'Correct the value, or remove the tag.'],
  merge: ['<< can merge only a map or a list of maps', 'Give it an alias of a map, or put the key in quotes.'],
  tooDeep: [`the document is nested more than ${MAX_DEPTH} levels deep`, 'Nest it less deeply.'],
  tooLarge: [
    'the document has more than a million keys, values and marks, too many to read if it holds anchors, tags or errors',
    'Split it into smaller documents, separated by ---.',
  ],
} as const satisfies Record<string, readonly [message: string, help: string]>;

export type FaultName = keyof typeof FAULTS;

/** Why kubectl cannot read a document. It is thrown inside this folder, and leaves it as a finding. */
export class Fault extends Error {
  override readonly cause: FaultName;
  readonly help: string;
  readonly span: Span;

  constructor(cause: FaultName, start: number, end: number = start + 1) {
    const [message, help] = FAULTS[cause];
    super(message);
    this.cause = cause;
    this.help = help;
    this.span = { start, end };
  }
}
