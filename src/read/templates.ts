import { type Finding, isFieldSite } from '../model/finding.ts';
import { isJsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { mayHoldPlaceholder, PLACEHOLDER_OR_ESCAPE } from '../model/placeholder.ts';
import type { Unchecked } from '../model/project.ts';
import type { Span } from '../model/resource.ts';
import { disguise, withoutLonePlaceholders } from '../yaml/disguise.ts';
import { shift } from '../yaml/lines.ts';
import { readDocuments, type YamlDocument } from '../yaml/read.ts';
import { faultOffsetIn, isUnreadable, spansOf } from './placeholders.ts';

const TEMPLATE_RULE = 'gate/unrendered-template';

/** Its author knows that it is a template. */
const ANSIBLE_TEMPLATE = /(?:^|\/)roles\/[^/]+\/templates\//;

/** Prometheus and Argo Workflows fill theirs in the cluster, so such braces without quotes are a real fault. */
const ACTION =
  /\{\{(?![A-Z0-9_]+\}\}|[\s=-]*(?:\$(?:labels|value|external)|(?:inputs|outputs|workflow|steps|tasks)\.))[^{}]*\}\}|\{%[^{}]*%\}|\{#[^{}]*#\}/g;

const BLANKED = '\ufdef';

const ONLY_ACTIONS = /^[ \t]*\ufdef[ \t\ufdef]*$/gm;

/** The one finding for a file that another program must render before it is YAML, or before its objects have names. */
export function templateFinding(file: string, text: string, documents: readonly YamlDocument[]): Finding | undefined {
  if (!mayHoldPlaceholder(text) && !text.includes('{%')) return undefined;
  for (const document of documents) {
    const span = isUnreadable(document) ? breakingAction(text, document) : actionInIdentity(text, document);
    if (!span) continue;
    return {
      rule: TEMPLATE_RULE,
      reason: 'unsupported',
      ...(ANSIBLE_TEMPLATE.test(file) && { severity: 'notice' }),
      message: 'this file is a template outside any chart, so nothing in it was checked',
      help: 'Check what it renders to, and exclude the template. If the braces are part of a value, put the value in quotes.',
      at: { file, span },
    };
  }
  return undefined;
}

export function templateAsUnchecked({ rule, at }: Finding): Unchecked[] {
  if (rule !== TEMPLATE_RULE || isFieldSite(at)) return [];
  return [{ subject: `template ${at.file}`, reason: 'it is outside any chart', objects: 0 }];
}

/** Braces inside strings excuse no syntax error: they must be on the fault's line, or the fault must go with them. */
function breakingAction(text: string, document: YamlDocument): Span | undefined {
  const { span } = document;
  const source = text.slice(span.start, span.end);
  const fault = faultOffsetIn(document);
  const actions = spansOf(source, ACTION);
  const atFault = actions.find(({ start }) => start === fault);
  if (atFault) return shift(atFault, span.start);
  const blanked = disguise(source.replace(ACTION, BLANKED).replace(ONLY_ACTIONS, ''));
  const isReadable = (candidate: string): boolean => !readDocuments('', candidate).some(isUnreadable);
  if (actions[0] && isReadable(blanked)) return shift(actions[0], span.start);
  const commented = withoutLonePlaceholders(blanked);
  // With every value supplied, the fault is in the result.
  if (commented === blanked || isReadable(blanked) || !isReadable(commented)) return undefined;
  const placeholders = spansOf(source, PLACEHOLDER_OR_ESCAPE);
  const blamed = placeholders.find(({ end }) => end > fault) ?? placeholders.at(-1);
  return blamed && shift(blamed, span.start);
}

/** No program fills a name or a label in the cluster. */
function actionInIdentity(text: string, { span, value = null }: YamlDocument): Span | undefined {
  const labels = valueAt(value, ['metadata', 'labels']);
  const [action] = [
    ...['apiVersion', 'kind'].map((key) => valueAt(value, [key])),
    ...['name', 'generateName', 'namespace'].map((key) => valueAt(value, ['metadata', key])),
    ...(isJsonObject(labels) ? Object.values(labels) : []),
  ].flatMap((field) => (typeof field === 'string' && field.match(ACTION)) || []);
  if (action === undefined) return undefined;
  const start = Math.max(0, text.slice(span.start, span.end).indexOf(action));
  return shift({ start, end: start + action.length }, span.start);
}
