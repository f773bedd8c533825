import type { RuleInfo } from '../../model/rule.ts';

/** What another program fills in or decrypts between the repository and the cluster. */
export const placeholderRules: readonly RuleInfo[] = [
  {
    id: 'gate/unresolved-placeholder',
    severity: 'notice',
    summary: 'A value that could not be checked, because it holds a placeholder of Flux, envsubst or mlp.',
    details:
      'It takes the place of any finding that is about the value or follows from it. The rest of the object is checked. Supply values under `variables` in the config file; see [Placeholders](../../targets.md#placeholders).',
  },
  {
    id: 'gate/encrypted-value',
    severity: 'notice',
    summary: 'An object whose values are encrypted with SOPS.',
    details:
      'The gate holds no key and never decrypts. What is readable is checked, and the bundle keeps the ciphertext.',
  },
  {
    id: 'gate/unrendered-template',
    severity: 'warning',
    summary: 'A Go or Jinja template of manifests that is in no chart.',
    details:
      'The gate cannot tell which program renders it, or with which values. The file is neither checked nor bundled. A manifest that only has `{{ }}` inside its strings is checked as usual.',
  },
];
