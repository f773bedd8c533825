import { describe, expect, it } from 'vitest';
import { agreementOf } from '../../scripts/conformance/deployers/agreement.ts';
import { editedApps } from '../../scripts/conformance/deployers/edits.ts';
import { APPS, filesOf } from '../../scripts/conformance/deployers/repository.ts';

const ERROR = { severity: 'error', rule: 'builtin/invalid-pod' };
const WARNING = { severity: 'warning', rule: 'refs/duplicate-object' };

function trial(refusals, tolerated = undefined) {
  return { replies: refusals.map((refusal) => ({ program: 'Helm', refusal })), tolerated, after: APPS[0] };
}

describe('agreement with the deployers', () => {
  it.each([
    ['all refuse', trial(['no', 'no']), ['agrees', 'warning for a refusal', 'missed refusal']],
    ['one refuses', trial(['no', undefined]), ['false error', 'agrees', 'missed warning']],
    ['none refuses', trial([undefined, undefined]), ['false error', 'agrees', 'agrees']],
    ['a field is dropped', trial([undefined], 'unknown field'), ['agrees', 'warning for a refusal', 'missed refusal']],
    ['a port is taken', trial([undefined, 'port is already allocated']), ['agrees', 'agrees', 'agrees']],
  ])('holds an error, a warning and silence against the programs where %s', (_, replies, expected) => {
    expect([[ERROR], [WARNING], []].map((reported) => agreementOf(replies, reported, []))).toEqual(expected);
  });

  it('does not count a warning that the unedited repository has too', () => {
    expect(agreementOf(trial(['no', undefined]), [WARNING], [WARNING])).toBe('missed warning');
  });

  it('does not count a warning that something went unchecked', () => {
    const unchecked = { severity: 'warning', rule: 'gate/unchecked-change' };
    expect(agreementOf(trial(['no', undefined]), [unchecked], [])).toBe('missed warning');
  });
});

describe('edited apps', () => {
  const draw = (seed) => editedApps({ seed, count: 20, minor: 34 });

  it('are the same for the same seed, so that one can be tried again', () => {
    expect(draw(5)).toEqual(draw(5));
    expect(draw(5)).not.toEqual(draw(6));
  });

  it('can hold a key twice', () => {
    const files = filesOf({ ...APPS[0], objects: [{ kind: 'A', kind__again: 'B' }] }, 'kubectl');
    expect(files['app/0.yaml']).toBe('kind: A\nkind: B\n');
  });
});
