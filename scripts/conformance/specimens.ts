import { isFieldSite } from '../../src/model/finding.ts';
import { decode } from '../../src/schema/decode.ts';
import { customKind } from './custom-kinds.ts';
import { resourceOf, SEEDS, type Specimen, specimensIn } from './files.ts';
import { withValueAt } from './places.ts';

const RULE_CASES = '__tests__/rules/cases/builtin';

/** The valid objects that are edited, without what the release does not know. */
export function seedSpecimens(minor: number): Specimen[] {
  return specimensIn(SEEDS).flatMap((seed) => {
    if (customKind(resourceOf(seed.object).id)) return [seed];
    const { status, findings } = decode(resourceOf(seed.object), minor);
    const unknown = findings.flatMap(({ rule, at }) =>
      rule === 'schema/unknown-field' && isFieldSite(at) ? [at.path] : [],
    );
    const object = unknown.reduce((pruned, path) => withValueAt(pruned, path, undefined), seed.object);
    return status === 'decoded' ? [{ ...seed, object }] : [];
  });
}

/** `only` is a regular expression for a specimen's file and kind. */
export function isChosen({ file, object }: Specimen, only: string): boolean {
  return new RegExp(only).test(`${file} ${object.kind}`);
}

/** The objects of the rules' own tests, so that the server vouches for what those expect. */
export function ruleCaseSpecimens(): Specimen[] {
  return specimensIn(RULE_CASES);
}
