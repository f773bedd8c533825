import type { RuleInfo } from '../../model/rule.ts';

export const unusedIgnore: RuleInfo = {
  id: 'gate/unused-ignore',
  severity: 'warning',
  summary: 'An ignore comment that silences nothing.',
  details:
    'The fault was fixed, or the comment is on the wrong line. Left in place, it would hide the next fault that appears there.',
};

export const invalidIgnore: RuleInfo = {
  id: 'gate/invalid-ignore',
  severity: 'warning',
  summary: 'An ignore comment that is malformed or names an unknown rule.',
  details:
    'The form is `# manifest-gate: ignore RULE -- reason`. Separate several rules with commas; `family/*` stands for a whole family.',
};
