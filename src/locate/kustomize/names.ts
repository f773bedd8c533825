import { idOf, isClusterScoped, type Step } from './draft.ts';
import { derived, fieldAt, mapAt, setField, textAt } from './traced.ts';
import type { Written } from './written.ts';

/** The longest name of a CronJob, of a Service or a label value, and of most other kinds. */
const NAME_LIMITS = [52, 63, 253];
const ODD_CHARACTER = /[^a-z0-9.-]/;
const NEVER_RENAMED = ['CustomResourceDefinition', 'APIService', 'Namespace'];

/** A name stays on its own line, unless the prefix or suffix is what spoils it. */
export function affixStep(affix: Written, side: 'prefix' | 'suffix'): Step {
  return ({ root }) => {
    const metadata = fieldAt(root, 'metadata');
    const name = fieldAt(metadata, 'name');
    if (!affix.text || !name || NEVER_RENAMED.includes(textAt(root, 'kind'))) return;
    const before = textAt(name);
    const value = side === 'prefix' ? affix.text + before : before + affix.text;
    const outgrowsLimit = NAME_LIMITS.some((limit) => before.length <= limit && value.length > limit);
    const hasOddEnd = side === 'prefix' ? /^[^a-z]/.test(value) : /[.-]$/.test(value);
    const isToBlame = !ODD_CHARACTER.test(before) && (outgrowsLimit || hasOddEnd || ODD_CHARACTER.test(affix.text));
    metadata?.fields?.set('name', { at: isToBlame ? affix : name.at, value, isDerived: true });
  };
}

export function namespaceStep(namespace: Written): Step {
  return ({ root }) => {
    if (!namespace.text) return;
    const id = idOf(root);
    const node = derived(namespace, namespace.text);
    const metadata = mapAt(root, ['metadata'], namespace);
    if (id.kind === 'Namespace') setField(metadata, 'name', node);
    else if (!isClusterScoped(id)) setField(metadata, 'namespace', node);
    // Kustomize moves only those that refer to one of its own objects, and the output shows which.
    const services = (fieldAt(root, 'webhooks')?.items ?? []).map((hook) => fieldAt(hook, 'clientConfig', 'service'));
    for (const reference of [...(fieldAt(root, 'subjects')?.items ?? []), ...services]) {
      if (reference && textAt(reference, 'namespace') !== namespace.text) setField(reference, 'namespace', node);
    }
  };
}
