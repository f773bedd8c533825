const LEAD = /^\s*(?:- +)*/;
const KIND = /^["']?kind["']?\s*:\s*["']?Secret\b/;
const DATA = /^["']?(?:string_?)?data["']?\s*:/i;
const FLOW_KIND = /[{,]\s*\\?["']?kind\\?["']?\s*:\s*\\?["']?Secret\b/;
const FLOW_DATA = /[{,]\s*\\?["']?(?:string_?)?data\\?["']?\s*:/i;

/** Indexes of lines; `end` is exclusive. */
interface Lines {
  readonly start: number;
  readonly end: number;
}

/** The whole Secrets that another kind carries. A reference to one has its kind too, but no data. */
export function innerSecretsIn(lines: readonly string[]): Lines[] {
  const secrets: Lines[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (!line.includes('Secret')) continue;
    if (FLOW_KIND.test(line) && FLOW_DATA.test(line)) secrets.push({ start: index, end: index + 1 });
    const column = keyColumn(line);
    if (column === 0 || !KIND.test(line.slice(column))) continue;
    const map = mapAround(lines, index, column);
    const isData = (other: string): boolean => keyColumn(other) === column && DATA.test(other.slice(column));
    if (lines.slice(map.start, map.end).some(isData)) secrets.push(map);
    index = map.end - 1;
  }
  return secrets;
}

function keyColumn(line: string): number {
  return LEAD.exec(line)?.[0].length ?? 0;
}

/** The block map that has a key on this line. In a list, its first key stands behind a dash. */
function mapAround(lines: readonly string[], index: number, column: number): Lines {
  const isInside = (line: string | undefined): boolean =>
    line !== undefined && (line.search(/\S/) >= column || /^\s*(?:#|$)/.test(line));
  let start = index;
  while (isInside(lines[start])) start--;
  if (keyColumn(lines[start] ?? '') !== column) start++;
  let end = index + 1;
  while (isInside(lines[end])) end++;
  return { start, end };
}
