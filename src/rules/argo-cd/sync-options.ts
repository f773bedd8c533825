import { annotationField, entriesOf } from '../../kube/annotations.ts';
import { isDeployingObject } from '../../kube/deployers.ts';
import { SYNC_OPTIONS } from '../../kube/hooks.ts';
import { Field } from '../../model/field.ts';
import { replacing } from '../../model/finding.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';

type OptionPlace = 'application' | 'object';

interface SyncOption {
  readonly values: readonly string[];
  /** Set where Argo CD reads it in one place only. */
  readonly only?: OptionPlace;
}

interface WrittenApplication {
  readonly spec?: {
    readonly syncPolicy?: { readonly syncOptions?: readonly unknown[]; readonly managedNamespaceMetadata?: unknown };
    readonly template?: WrittenApplication;
    readonly templatePatch?: unknown;
  };
}

const SWITCH = ['true', 'false'];
const KNOWN_OPTIONS: ReadonlyMap<string, SyncOption> = new Map([
  ['ApplyOutOfSyncOnly', { values: SWITCH }],
  ['ClientSideApplyMigration', { values: SWITCH }],
  ['CreateNamespace', { values: SWITCH, only: 'application' }],
  ['Delete', { values: [...SWITCH, 'confirm'] }],
  ['FailOnSharedResource', { values: SWITCH, only: 'application' }],
  ['Force', { values: SWITCH, only: 'object' }],
  ['Prune', { values: [...SWITCH, 'confirm'] }],
  ['PruneLast', { values: SWITCH }],
  ['PrunePropagationPolicy', { values: ['foreground', 'background', 'orphan'], only: 'application' }],
  ['Replace', { values: SWITCH }],
  ['RespectIgnoreDifferences', { values: SWITCH, only: 'application' }],
  ['ServerSideApply', { values: SWITCH }],
  ['SkipDryRunOnMissingResource', { values: SWITCH }],
  ['Validate', { values: SWITCH }],
]);
const PLACES: Readonly<Record<OptionPlace, string>> = {
  application: "an Application's syncOptions",
  object: `an object's ${SYNC_OPTIONS} annotation`,
};

export const ignoredSyncOption: TargetRule = {
  id: 'argo-cd/ignored-sync-option',
  severity: 'warning',
  summary: 'A sync option that Argo CD ignores.',
  details:
    'Argo CD compares each option with the exact text that it knows, and passes over any other without a word. It reads some only from the Application, and `Force=true` only from the object. `managedNamespaceMetadata` needs `CreateNamespace=true`.',
  check({ objects, annotated }, { report }): void {
    for (const { resource } of annotated)
      for (const option of entriesOf(resource, SYNC_OPTIONS) ?? [])
        checkSyncOption(annotationField(resource, SYNC_OPTIONS), option, 'object', report);
    for (const { resource } of objects)
      if (resource.id.kind.startsWith('Application') && isDeployingObject(resource)) checkSyncPolicy(resource, report);
  },
};

function checkSyncPolicy(resource: Resource, report: Report): void {
  const own = new Field<WrittenApplication>(resource, resource.written).at('spec');
  const policy = (resource.id.kind === 'Application' ? own : own.at('template').at('spec')).at('syncPolicy');
  const list = policy.at('syncOptions');
  const options = Array.isArray(list.value) ? list.items() : [];
  for (const at of options) if (typeof at.value === 'string') checkSyncOption(at, at.value, 'application', report);
  const metadata = policy.at('managedNamespaceMetadata');
  const mayCreate = options.some(({ value }) => value === 'CreateNamespace=true' || mayHoldPlaceholder(String(value)));
  if (metadata.isSet && !mayCreate && !own.at('templatePatch').isSet) {
    const message = 'Argo CD ignores managedNamespaceMetadata without the sync option CreateNamespace=true';
    report.invalid(metadata.asKey(), message, 'Add CreateNamespace=true to syncOptions.');
  }
}

function checkSyncOption(at: Field<unknown>, text: string, place: OptionPlace, report: Report): void {
  if (text === '' || mayHoldPlaceholder(text)) return;
  const [, key = '', value = ''] = /^([^=:]*)[=:]?(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  const name = nearest(key, [...KNOWN_OPTIONS.keys()]);
  const option = KNOWN_OPTIONS.get(name ?? '');
  const message = `Argo CD ignores the sync option ${quote(text)}`;
  if (!option) {
    report.unsupported(at, `${message}, which it does not know`, 'Remove it, or correct its name.');
  } else if (!option.values.some((one) => text === `${name}=${one}`)) {
    const meant = option.values.find((one) => one === value.toLowerCase());
    const choices = (meant ? [meant] : option.values).map((one) => `${name}=${one}`);
    const help = value.includes('=')
      ? `Separate the options ${place === 'object' ? 'with commas' : 'into items of the list'}.`
      : `Write ${listOf(choices, 'or')}.`;
    report.unsupported(
      at,
      message,
      help,
      undefined,
      replacing(text, meant && at.value === text ? choices[0] : undefined),
    );
  } else if (option.only && option.only !== place && value !== 'false') {
    report.unsupported(at, `${message} here`, `Move it to ${PLACES[option.only]}.`);
  }
}
