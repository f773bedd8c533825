import { beforeAll, describe, expect, it } from 'vitest';
import { admissionFaults, checkValidation, loadCel } from '../../../src/cel/index.ts';

const problemOf = (text) => admissionFaults([{ role: 'variable', text, defines: 'a' }], false, 34)[0]?.problem;

beforeAll(loadCel);

describe('constants, which the server folds as it compiles', () => {
  it.each([
    ["bool('TrUe')", '"TrUe" is not a valid bool'],
    ["int('99999999999999999999')", '"99999999999999999999" is not a valid int'],
    ['int(1e19)', '1e+19 is not a valid int'],
    ['int(18446744073709551615u)', '18446744073709551615 is not a valid int'],
    ['uint(-1)', '-1 is not a valid uint'],
    ["uint(int(dyn('-1')))", '-1 is not a valid uint'],
    ["double('1e999')", '"1e999" is not a valid double'],
    ["string(b'\\xff')", 'this bytes value is not a valid string'],
    ['int(dyn([1]))', 'this list value is not a valid int'],
    ['timestamp(253402300800)', '253402300800 is not a valid timestamp'],
    ["timestamp('0000-01-01T00:00:00Z')", 'is not a valid timestamp'],
    ["false && bool('x')", '"x" is not a valid bool'],
    ["object[b'a']", 'a constant of type bytes cannot be an index'],
    ['object[?null]', 'a constant of type null_type cannot be an index'],
    ['object[[1]]', 'a constant of type list cannot be an index'],
    ['object[int]', 'a constant of type type cannot be an index'],
    ["'a'.find(string('('))", 'the pattern "(" is invalid'],
    ["matches('(', 'a')", 'the pattern "(" is invalid'],
  ])('refuse %s', (text, problem) => expect(problemOf(text)).toContain(problem));

  it.each([
    "bool('True')",
    'timestamp(253402300799)',
    "int('a' + 'b')",
    'int(object.a)',
    '1 / 0',
    "quantity('x')",
    'object[1.5]',
    'object[1u]',
    '[1].all(int, object[int])',
    "'a'.matches('(' + '')",
  ])('accept %s', (text) => expect(problemOf(text)).toBeUndefined());

  it("are folded in a CRD's rule too", () => {
    const rule = { role: 'rule', text: 'uint(-1) > 0u', schema: { type: 'string' }, isOldSelfOptional: false };
    expect(checkValidation(rule, 34).problem).toBe('-1 is not a valid uint');
  });
});

describe('an element marked with "?"', () => {
  it.each([
    "['a', ?optional.none()]",
    '[?optional.none(), 1][0] + 1',
    '[?{}.?c, ?optional.of(42), ?optional.none()]',
    "{?'a': optional.none(), 'b': 'c'}",
  ])('takes the type of the others in %s', (text) => expect(problemOf(text)).toBeUndefined());

  it.each([
    ["['a', ?optional.of(1)]", 'must be of one type'],
    ['[?1]', 'must be an optional'],
    ['[?[][0]]', 'must be an optional'],
  ])('is refused in %s', (text, problem) => expect(problemOf(text)).toContain(problem));
});
