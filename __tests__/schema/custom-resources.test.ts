import { describe, expect, it } from 'vitest';
import { briefly, gate } from '../support/gate.ts';

function crd(spec, version = 'v1') {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      names: { kind: 'Widget', plural: 'widgets' },
      scope: 'Namespaced',
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  };
  return JSON.stringify(definition, null, 2);
}

const widget = (spec, name = 'small', version = 'v1') =>
  `apiVersion: example.com/${version}\nkind: Widget\nmetadata: {name: ${name}}\nspec: ${JSON.stringify(spec)}\n`;
const only = (choice, version) => crd({ type: 'string', enum: [choice] }, version);
const ruled = (rule) => crd({ type: 'string', maxLength: 20, 'x-kubernetes-validations': [rule] });
const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message);

describe('which schema judges an object', () => {
  const places = {
    own: { 'app/crd.json': only('own') },
    named: { 'vendor/crd.json': only('named') },
    neighbour: { 'other/crd.json': only('neighbour') },
    found: { 'attic/crd.json': only('found') },
    located: {
      'schemas/widget.json': '{"type": "object", "properties": {"spec": {"type": "string", "enum": ["located"]}}}',
    },
  };
  const names = Object.keys(places);

  async function check(present, more = {}) {
    const has = (name) => present.includes(name);
    const files = Object.assign({ 'app/widget.yaml': widget('none') }, ...present.map((name) => places[name]), more);
    const targets = ['app', ...(has('neighbour') ? ['other'] : [])];
    files['.manifest-gate.yaml'] = JSON.stringify({ targets: targets.map((name) => ({ name, paths: [name] })) });
    const { outcome } = await gate(files, {
      paths: targets,
      ...(has('named') && { crds: ['vendor'] }),
      ...(has('located') && { 'schema-location': ['schemas/{{.ResourceKind}}.json'] }),
    });
    return outcome;
  }

  it.each(names)('is the %s one, before all that follow', async (name) => {
    const { diagnostics } = await check(names.slice(names.indexOf(name)));
    expect(diagnostics).toMatchObject([{ rule: 'crd/invalid-value', help: expect.stringContaining(`Use "${name}".`) }]);
  });

  it('passes over a nearby CRD that lacks the version', async () => {
    const { diagnostics } = await check(['neighbour'], { 'other/a-copy.json': only('stale', 'v1beta1') });
    const ofWidget = diagnostics.filter(({ location }) => location.file === 'app/widget.yaml');
    expect(ofWidget).toMatchObject([{ help: expect.stringContaining('Use "neighbour".') }]);
  });

  it("holds to the target's own CRD where that lacks the version", async () => {
    const outcome = await check(['own', 'named'], { 'app/crd.json': only('own', 'v2') });
    expect(briefly(outcome)).toEqual(['app/widget.yaml:1 error crd/unserved-version']);
  });

  it('is that of each target, for a file that is in two', async () => {
    const targets = ['dev', 'prod'].map((name) => ({ name, paths: [name, 'base'] }));
    const { outcome } = await gate({
      '.manifest-gate.yaml': JSON.stringify({ targets }),
      'base/widget.yaml': widget('dev'),
      'dev/crd.json': only('dev'),
      'prod/crd.json': only('prod'),
    });
    expect(outcome.diagnostics).toMatchObject([{ help: 'Use "prod".' }]);
  });

  it.each([
    ['a wrong type', { type: 'object', properties: [] }],
    ['a misspelt key', { type: 'object', propertes: { size: { type: 'integer' } } }],
  ])('is none if the CRD has %s', async (_, spec) => {
    const { outcome } = await gate({ 'crd.json': crd(spec), 'widget.yaml': widget({ size: 1 }) });
    const found = outcome.diagnostics.filter(({ location }) => location.file === 'widget.yaml');
    expect(found).toMatchObject([{ rule: 'schema/missing-schema', help: expect.stringContaining('"crd.json"') }]);
    expect(outcome.summary.unchecked).toBe(1);
  });
});

describe('a finding', () => {
  it("points to the rule's line in the CRD", async () => {
    const text = ruled({ rule: "self == 'a'" });
    const { outcome } = await gate({ 'crd.json': text, 'widget.yaml': widget('b') });
    const line = text.split('\n').findIndex((candidate) => candidate.includes('"rule"')) + 1;
    expect(outcome.diagnostics).toMatchObject([{ related: [{ location: { file: 'crd.json', line } }] }]);
  });

  it.each([
    [{}, "self == 'a'"],
    [{ message: 'Only a will do.' }, 'Only a will do'],
    [{ message: 'plain', messageExpression: "'not ' + self" }, 'not b'],
    [{ message: 'plain', messageExpression: "' '" }, 'plain'],
    [{ message: 'plain', messageExpression: "'two\\nlines'" }, 'plain'],
    [{ message: 'plain', messageExpression: "['a'][size(self)]" }, 'plain'],
  ])('takes its message from %j', async (more, text) => {
    const { outcome } = await gate({ 'crd.json': ruled({ rule: "self == 'a'", ...more }), 'widget.yaml': widget('b') });
    expect(messages(outcome)).toEqual([`spec "b" breaks a rule: ${text}`]);
  });

  it.each([
    [{ type: 'integer' }, []],
    [{ type: 'string', pattern: '^a' }, []],
    [{ type: 'string' }, [{ rule: "self.token == 'a'", messageExpression: 'self.token' }]],
    [{ type: 'string' }, [{ rule: "{'a': true}[self.token]" }]],
  ])('shows no value of an embedded Secret: %j %j', async (token, rules) => {
    const data = { type: 'object', properties: { token }, 'x-kubernetes-validations': rules };
    const { outcome } = await gate({
      'crd.json': crd({ type: 'object', 'x-kubernetes-embedded-resource': true, properties: { data } }),
      'widget.yaml': widget({ apiVersion: 'v1', kind: 'Secret', data: { token: 'hunter2' } }),
    });
    expect(outcome.summary.errors).toBe(1);
    expect(outcome.diagnostics.map(({ message, help }) => message + help).join()).not.toContain('hunter2');
  });
});

describe('a rule that cannot be run', () => {
  it('gives one notice, and counts each object as unchecked', async () => {
    const { outcome } = await gate(
      {
        'vendor/crd.json': ruled({ rule: 'self.fromALaterRelease()' }),
        'app/widgets.yaml': `${widget('a')}---\n${widget('b', 'large')}`,
      },
      { paths: ['app'], crds: ['vendor'] },
    );
    expect(briefly(outcome)).toEqual(['app/widgets.yaml:4 notice crd/unchecked-rule']);
    expect(outcome.summary.unchecked).toBe(2);
  });
});

describe('a kind that has rules of its own, and a CRD', () => {
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const percent = { type: 'integer', maximum: 100 };
  const properties = {
    novelty: { type: 'string' },
    traffic: { type: 'array', items: { ...open, properties: { percent } } },
  };
  const routes = crd({ type: 'object', properties })
    .replaceAll('example.com', 'serving.knative.dev')
    .replaceAll('widgets', 'routes')
    .replace('Widget', 'Route');
  const to = (more) => ({ traffic: [{ revisionName: 'web-1', percent: 100, ...more }] });

  it.each([
    ['a field that only the CRD knows', { ...to(), novelty: 'a' }, []],
    ['an unknown field', { ...to(), colour: 'red' }, ['crd/unknown-field']],
    ['a wrong type that both see', to({ percent: 'all' }), ['crd/wrong-type']],
    ['a wrong type that the CRD lets pass', to({ tag: 7 }), ['schema/wrong-type']],
    ['a fault that only the rules see', to({ percent: 60 }), ['knative/invalid-traffic']],
    ['a value that both refuse', to({ percent: 101 }), [expect.stringMatching(/^(crd|knative)\/invalid-/)]],
  ])('with %s', async (_, spec, rules) => {
    const route = { apiVersion: 'serving.knative.dev/v1', kind: 'Route', metadata: { name: 'web' }, spec };
    const { outcome } = await gate({ 'crd.json': routes, 'route.json': JSON.stringify(route) });
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual(rules);
    expect(outcome.summary.unchecked).toBe(0);
  });
});

describe('optionalOldSelf', () => {
  it.each([
    ['1.29', 0],
    ['1.30', 1],
  ])('in %s refuses %i', async (version, errors) => {
    const { outcome } = await gate(
      {
        'vendor/crd.json': ruled({ rule: 'oldSelf.hasValue()', optionalOldSelf: true }),
        'app/widget.yaml': widget('a'),
      },
      { paths: ['app'], crds: ['vendor'], 'kubernetes-version': version },
    );
    expect(outcome.summary).toMatchObject({ errors, unchecked: 0 });
  });
});
