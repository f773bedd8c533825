import type { Severity } from '../model/finding.ts';
import type { Diagnostic, Fix, Location } from '../model/outcome.ts';
import { cutShort } from '../model/wording.ts';
import type { RepositoryPath } from './annotation.ts';
import { renderedLine } from './rendered.ts';

export const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', notice: 'note' };

const LONGEST_MESSAGE = 4000;
const MOST_RELATED = 100;

export function sarifResult(diagnostic: Diagnostic, repositoryPath: RepositoryPath): object {
  const { rule, severity, message, help, object, path, targets, location, related, fix } = diagnostic;
  const rendered = renderedLine(diagnostic);
  const subject = [object && `in ${object}`, path && `at ${path}`].filter(Boolean).join(', ');
  const lines = [subject ? `${message} (${subject})` : message, help, rendered && `Rendered as: ${rendered}`];
  const others = related.slice(0, MOST_RELATED).map((other, index) => ({
    id: index + 1,
    ...sarifLocation(other.location, repositoryPath),
    message: sarifMessage(other.message),
  }));
  // GitHub shows a related location only where the message links to it.
  const links = others.map(({ id, message: { text } }) => `[${text.replace(/\\?([[\]])|\\/g, escapeInLink)}](${id})`);
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: { text: [sarifMessage(lines.filter(Boolean).join('\n')).text, ...links].join('\n') },
    locations: [sarifLocation(location, repositoryPath)],
    relatedLocations: others.length > 0 ? others : undefined,
    fixes: fix && [sarifFix(fix, repositoryPath)],
    properties: { object, path, targets },
  };
}

function escapeInLink(match: string, bracket: string | undefined): string {
  return `\\${bracket ?? match}`;
}

/** In SARIF, braces stand for arguments and `[text](target)` is a link. */
export function sarifMessage(text: string): { text: string } {
  const literal = cutShort(text, LONGEST_MESSAGE).toWellFormed().replace(/[{}]/g, '$&$&');
  return { text: literal.includes('](') ? literal.replace(/[\\[\]]/g, '\\$&') : literal };
}

export function sarifLocation(location: Location, repositoryPath: RepositoryPath): object {
  return { physicalLocation: { artifactLocation: artifact(location.file, repositoryPath), region: region(location) } };
}

function sarifFix(fix: Fix, repositoryPath: RepositoryPath): object {
  const replacements = [{ deletedRegion: region(fix), insertedContent: { text: fix.replacement } }];
  return {
    description: sarifMessage(fix.title),
    artifactChanges: [{ artifactLocation: artifact(fix.file, repositoryPath), replacements }],
  };
}

function region({ line, column, endColumn }: Location | Fix): object {
  return { startLine: line, startColumn: column, endLine: line, endColumn };
}

function artifact(file: string, repositoryPath: RepositoryPath): object {
  const path = repositoryPath(file);
  const uri = (path ?? file).toWellFormed().split('/').map(encodeURIComponent).join('/');
  return { uri, uriBaseId: path === undefined ? undefined : '%SRCROOT%' };
}
