const SEPARATORS = /[-_.:/]/g;
const SIBLING_LETTERS = /^(?:[a-d]{2}|[x-z]{2})$/;
/** Words that differ from another by one letter, and mean something else. */
const OWN_WORDS: ReadonlySet<string> = new Set(['https', 'mtls', 'mongos', 'sftp', 'grpcs', 'ldaps', 'amqps', 'mssql']);
const ABBREVIATIONS: ReadonlyMap<string | undefined, readonly string[]> = new Map([
  ['production', ['prod', 'prd']],
  ['staging', ['stage', 'stag', 'stg']],
  ['development', ['dev']],
]);

/** Whether two names differ as a typing slip does, and not as `web-1` and `web-2`, or `zone-a` and `zone-b`. */
export function isSlip(one: string, other: string, shortestCut: number = 4): boolean {
  if (one === other || numbersIn(one) !== numbersIn(other)) return false;
  if (bare(one) === bare(other)) return true;
  const [left, right] = [wordsOf(one), wordsOf(other)];
  const changed = left.flatMap((word, index) => (word === right[index] ? [] : [index]));
  const [index = 0] = changed;
  return (
    left.length === right.length &&
    changed.length === 1 &&
    isSlipOfWord(left[index] ?? '', right[index] ?? '', shortestCut)
  );
}

/** Whether two names differ only in a word that one of them cuts short, as `acme-prod` and `acme-production` do. */
export function isAbbreviation(one: string, other: string): boolean {
  const [short = [], long = []] = (one.length < other.length ? [one, other] : [other, one]).map(wordsOf);
  const [index, another] = short.flatMap((word, at) => (word === long[at] ? [] : at));
  if (short.length !== long.length || index === undefined || another !== undefined) return false;
  return ABBREVIATIONS.get(long[index])?.includes(short[index] ?? '') ?? false;
}

/** `shortestCut` is the length from which a word that lacks a letter counts. */
function isSlipOfWord(one: string, other: string, shortestCut: number): boolean {
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (OWN_WORDS.has(long) || OWN_WORDS.has(short)) return false;
  let at = 0;
  while (short[at] === long[at]) at++;
  if (short.length < long.length) return long.length >= shortestCut && short.slice(at) === long.slice(at + 1);
  const isSwap = short[at] === long[at + 1] && short[at + 1] === long[at];
  if (isSwap) return long.length >= 3 && short.slice(at + 2) === long.slice(at + 2);
  const isSibling = at === long.length - 1 && SIBLING_LETTERS.test(`${short[at]}${long[at]}`);
  return long.length >= 5 && !isSibling && short.slice(at + 1) === long.slice(at + 1);
}

/** No valid name is longer, and the index costs the square of the length. */
const LONGEST_NAME = 320;
/** Names that crowd one entry of the index are a series, such as `web-1` to `web-9`. */
const MOST_IN_ENTRY = 8;

/** Finds the name that another is a slip for, without a pass over them all: both are the same less one letter. */
export class SlipIndex {
  private readonly byRemainder = new Map<string, string[]>();

  constructor(names: Iterable<string>) {
    for (const name of names) {
      for (const remainder of remaindersOf(name)) {
        const others = this.byRemainder.get(remainder);
        if (!others) this.byRemainder.set(remainder, [name]);
        else if (others.length < MOST_IN_ENTRY) others.push(name);
      }
    }
  }

  /** There are few classes, so two are hardly alike by chance, even in a short word. */
  meantBy(name: string, kind: string = ''): string | undefined {
    return remaindersOf(name)
      .flatMap((remainder) => this.byRemainder.get(remainder) ?? [])
      .find((candidate) => isSlip(name, candidate, kind.endsWith('Class') ? 3 : undefined));
  }
}

function remaindersOf(name: string): string[] {
  if (name.length > LONGEST_NAME) return [];
  const text = bare(name);
  const remainders = [text];
  for (let at = 0; at < text.length; at++) {
    if (text.charAt(at) > '9') remainders.push(text.slice(0, at) + text.slice(at + 1));
  }
  return remainders;
}

function bare(name: string): string {
  return name.toLowerCase().replace(SEPARATORS, '');
}

function wordsOf(name: string): string[] {
  return name.toLowerCase().split(SEPARATORS);
}

function numbersIn(name: string): string {
  return name.match(/\d+/g)?.join() ?? '';
}
