import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  compile,
  evaluate,
  evaluateTraced,
  lazyValue,
  loadCel,
  newBudget,
  optionalValue,
  type Program,
  partialValue,
  tracedValue,
  typedValue,
  type Variables,
} from '../../src/cel/index.ts';
import type { Json } from '../../src/model/json.ts';
import { formatPath } from '../../src/model/path.ts';
import { ourVerdict, ROWS } from './table.ts';

beforeAll(loadCel);

function programOf(expression: string): Program {
  const program = compile(expression, 34);
  if ('fault' in program) throw new Error(program.fault);
  return program;
}

const run = (expression: string, variables: Variables = {}, budget = newBudget()) =>
  evaluate(programOf(expression), variables, budget);
const TRUE = { type: 'value', value: true };
const unsupported = (reason: string) => ({ type: 'unsupported', reason: expect.stringContaining(reason) });

describe('the table of expressions', () => {
  it.each(ROWS)('$topic: $rule', ({ rule, verdictIn }) => {
    const minors = [29, 30, 31, 32, 33, 34];
    expect(minors.map((minor) => ourVerdict(rule, minor))).toEqual(minors.map(verdictIn));
  });
});

describe('compile', () => {
  it('lists variables, but no namespace, type or loop variable', () => {
    const { names } = programOf('sets.contains(self, oldSelf) && type(self) == list && self.all(x, x)');
    expect([...names]).toEqual(['self', 'oldSelf']);
  });

  it('says where the syntax is wrong', () => {
    expect(compile('1 + )', 34)).toEqual({ fault: 'expected a value, but found ")"', offset: 4 });
  });
});

describe('values', () => {
  it('sees untyped data as maps, with nulls and with whole numbers as integers', () => {
    const object = partialValue({ 'a-b': 1, half: 0.5, huge: 1e30, gone: null }, []);
    const expression = `type(object['a-b']) == int && type(object.half) == double && type(object.huge) == double
      && has(object.gone) && object.gone == null && !has(object.constructor) && object.size() == 4`;
    expect(run(expression, { object })).toEqual(TRUE);
  });

  it('names a missing key', () => {
    expect(run('self.replicas > 1', { self: partialValue({}, []) })).toEqual({
      type: 'error',
      message: 'no such key: replicas',
    });
  });

  it('fails on data that does not fit its schema, only when that is read', () => {
    const self = typedValue('x', { type: 'integer' });
    expect(run('true || self > 0', { self })).toEqual(TRUE);
    expect(run('self > 0', { self })).toEqual({ type: 'error', message: 'invalid data, expected integer' });
  });

  it('makes optionals', () => {
    expect(run('!a.hasValue() && b.value() == null', { a: optionalValue(undefined), b: optionalValue(null) })).toEqual(
      TRUE,
    );
  });
});

describe('what cannot be judged', () => {
  const allowed = "authorizer.group('').resource('pods').check('get').allowed()";

  it.each([
    [allowed, 'authorizer'],
    [`1 / 0 == 1 || ${allowed}`, 'authorizer'],
    [`[1].all(x, ${allowed})`, 'authorizer'],
    ['Object{a: 1}', 'Object'],
    ["'a'.unheardOf()", 'unheardOf()'],
    ["timestamp(0).getHours('Local')", 'time zone'],
  ])('%s', (expression, reason) => {
    expect(run(expression)).toEqual(unsupported(reason));
  });

  it('does not matter where another operand decides', () => {
    expect(run(`${allowed} || true`)).toEqual(TRUE);
  });
});

describe('lazy members', () => {
  it('computes each when first read, and once', () => {
    const computed: string[] = [];
    const member = (expression: string) => () => {
      computed.push(expression);
      return run(expression, { variables });
    };
    const variables = lazyValue({
      a: member('2'),
      b: member('variables.a * 2'),
      bad: member('1 / 0'),
      live: member('authorizer'),
    });
    expect(run('variables.b + variables.a == 6', { variables })).toEqual(TRUE);
    expect(run('variables.b == 4', { variables })).toEqual(TRUE);
    expect(computed).toEqual(['variables.a * 2', '2']);
    expect(run('variables.bad', { variables })).toEqual({ type: 'error', message: 'division by zero' });
    expect(run('variables.live', { variables })).toEqual(unsupported('authorizer'));
  });

  it('fails on one that depends on itself', () => {
    const variables = lazyValue({ a: () => run('variables.a', { variables }) });
    expect(run('variables.a', { variables })).toEqual({ type: 'error', message: 'a depends on itself' });
  });
});

describe('reads', () => {
  const object = () =>
    tracedValue({
      replicas: 1,
      labels: { a: '', b: '' },
      first: [{ image: 'a' }],
      rest: [{ image: 'b' }, { image: 'c' }],
    });
  const readsOf = (expression: string, variables: Variables) =>
    evaluateTraced(programOf(expression), variables, newBudget()).reads.map(formatPath);

  it.each([
    ['has(object.labels.team)', ['labels', 'labels.team']],
    ['object.missing.x', ['missing']],
    ["object.labels.all(key, key != 'a')", ['labels', 'labels.a']],
    [
      "(object.first + object.rest).all(c, c.image != 'b')",
      ['first', 'rest', 'first[0]', 'first[0].image', 'rest[0]', 'rest[0].image'],
    ],
    ['object.replicas < params.most', ['replicas']],
  ])('of %s', (expression, paths) => {
    expect(readsOf(expression, { object: object(), params: partialValue({ most: 1 }, []) })).toEqual(paths);
  });

  it('include those of a lazy member, however long ago it was computed', () => {
    const variables = lazyValue({ team: () => run('object.labels.?team', { object: object() }) });
    const twice = [1, 2].map(() => readsOf('variables.team.hasValue()', { variables }));
    expect(twice).toEqual([
      ['labels', 'labels.team'],
      ['labels', 'labels.team'],
    ]);
  });
});

describe('limits', () => {
  const doubled = (start: string, step: string) => `[${start}]${`.map(x, ${step})`.repeat(60)}`;

  it.each([
    ['nested loops', 'lists.range(1000).all(a, lists.range(1000).all(b, true)) || true'],
    ['a huge range', 'lists.range(9223372036854775807)'],
    ['a doubling string', doubled("'ab'", 'x + x')],
    ['a doubling list', doubled('[1]', 'x + x')],
    ['a growing replacement', doubled("'ab'", "x.replace('', x)")],
    ['comparing a shared tree', `${doubled('[1]', '[x, x]')}.all(x, x == x)`],
    ['printing a shared tree', `'%s'.format(${doubled('[1]', '[x, x]')})`],
    ['flattening a shared tree', `${doubled('[1]', '[x, x]')}.flatten(99)`],
    ['comparing all pairs', 'lists.range(10000).distinct()'],
  ])('stop %s', (_, expression) => {
    expect(run(expression)).toEqual(unsupported('more than 1000000 steps'));
  });

  it('share one budget between expressions', () => {
    const budget = { steps: 5 };
    expect(run('1 == 1', {}, budget)).toEqual(TRUE);
    expect(run('1 == 1', {}, budget)).toEqual(unsupported('in all'));
  });

  it('stop at data that is too deep', () => {
    let deep: Json = [];
    for (let depth = 0; depth < 100_000; depth++) deep = [deep];
    expect(run('a == a', { a: partialValue(deep, []) })).toEqual(unsupported('too deep'));
  });

  it('never throws, whatever literals the rules of the table are given', () => {
    const awkward = fc.constantFrom(
      ...`'' '\\u0000😀' '%.99f' '(' '1e999999' '-1:99999999999999999999' -1 0 9223372036854775807 0u 1e308 (0.0/0.0) null [] {} [[]] b'\\xff' self optional.none()`.split(
        ' ',
      ),
    );
    const property = fc.property(fc.constantFrom(...ROWS), fc.nat(), awkward, ({ rule }, place, replacement) => {
      const literals = [...rule.matchAll(/'[^']*'|\b\d[\d.]*|self\.\w+/g)];
      const { 0: old = '', index = 0 } = literals[place % literals.length] ?? {};
      expect(() => ourVerdict(rule.slice(0, index) + replacement + rule.slice(index + old.length), 34)).not.toThrow();
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
