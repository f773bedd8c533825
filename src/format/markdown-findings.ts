import { byteLength } from '../kube/text.ts';
import type { Severity } from '../model/finding.ts';
import type { Diagnostic, Location } from '../model/outcome.ts';
import { count } from '../model/wording.ts';
import { markdownCode, markdownLink, markdownText, tableHead, tableRow } from './markdown-text.ts';
import { renderedLine } from './rendered.ts';
import { worstFirst } from './worst-first.ts';

/** The address at which a line can be read, if there is one. */
export type LinkTo = (location: Location) => string | undefined;

const HEADING = '### Findings\n';
const ROOM_FOR_OMISSION = 200;
export const LABELS: Readonly<Record<Severity, string>> = {
  error: '❌&nbsp;error',
  warning: '⚠️&nbsp;warning',
  notice: 'ℹ️&nbsp;notice',
};

interface Row {
  readonly location: Location;
  readonly text: string;
}

/** A table for each file, the files with errors first. Where `room` bytes do not hold all, the mildest are left out. */
export function findingsSection(diagnostics: readonly Diagnostic[], room: number, linkTo: LinkTo): string {
  if (diagnostics.length === 0) return '';
  const rowsByFile = new Map<string, Row[]>();
  let free = room - HEADING.length - ROOM_FOR_OMISSION;
  let omitted = diagnostics.length;
  for (const diagnostic of worstFirst(diagnostics)) {
    const { location } = diagnostic;
    const rows = rowsByFile.get(location.file) ?? [];
    const text = findingRow(diagnostic, linkTo);
    free -= byteLength(rows.length === 0 ? fileHead(location.file) + text : text);
    if (free < 0) break;
    rows.push({ location, text });
    rowsByFile.set(location.file, rows);
    omitted--;
  }
  const tables = [...rowsByFile].map(([file, rows]) => fileTable(file, rows));
  return HEADING + omission(omitted) + tables.join('');
}

function omission(omitted: number): string {
  if (omitted === 0) return '';
  return `\n**This summary is truncated:** it leaves out ${count(omitted, 'finding')}. The log lists every one.\n`;
}

function fileHead(file: string): string {
  return `\n#### ${markdownCode(file)}\n\n${tableHead(['Line', 'Severity', 'Finding', 'Rule'])}`;
}

function fileTable(file: string, rows: readonly Row[]): string {
  const inOrder = rows.toSorted((a, b) => a.location.line - b.location.line || a.location.column - b.location.column);
  return fileHead(file) + inOrder.map((row) => row.text).join('');
}

function findingRow(diagnostic: Diagnostic, linkTo: LinkTo): string {
  const { location, severity, rule } = diagnostic;
  const line = location.precision === 'file' ? 'file' : String(location.line);
  return tableRow([
    markdownLink(line, linkTo(location)),
    LABELS[severity],
    explanation(diagnostic, linkTo),
    markdownCode(rule),
  ]);
}

function explanation(diagnostic: Diagnostic, linkTo: LinkTo): string {
  const { object, path, message, help, related } = diagnostic;
  const line = renderedLine(diagnostic);
  const rendered = line && `Rendered as ${markdownCode(line)}`;
  const subject = [object, path].flatMap((part) => (part ? [markdownCode(part)] : [])).join(' ');
  const others = related.map((other) => {
    const place = markdownCode(`${other.location.file}:${other.location.line}`);
    return `${markdownLink(place, linkTo(other.location))}: ${markdownText(other.message)}`;
  });
  return [subject, `<b>${markdownText(message)}</b>`, markdownText(help), rendered, ...others]
    .filter(Boolean)
    .join('<br>');
}
