// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's placeholders
import { describe, expect, it } from 'vitest';
import { expansionsIn } from '../../src/read/envsubst.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const flux = (spec, name = 'app') =>
  writeYaml({
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name, namespace: 'flux-system' },
    spec: { path: './app', sourceRef: { kind: 'GitRepository', name: 'flux-system' }, ...spec },
  });
/** `data` starts on line 7. */
const map = (name, data, namespace = 'shop') => configMap(name, `  namespace: ${namespace}\ndata:\n${data}\n`);
const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata: {name: keys, namespace: flux-system}\n${rest}\n`;
const from = (...names) => ({
  postBuild: { substituteFrom: names.map((name) => ({ kind: name === 'keys' ? 'Secret' : 'ConfigMap', name })) },
});
const WITH_A = { postBuild: { substitute: { A: 'a' } } };

async function check(spec, files, given = {}) {
  const { outcome } = await gate({ ...(spec && { 'clusters/home/app.yaml': flux(spec) }), ...files }, given);
  return {
    outcome,
    found: briefly(outcome).filter((line) => !line.includes('missing-schema')),
    object: outcome.targets.find(({ name }) => name === 'app')?.resources[0]?.written,
  };
}

// The expected values are those of `flux envsubst` 2.8.
describe("Flux's grammar", () => {
  const lookup = (name) => ({ A: 'ab.c/ab.d', E: '', N: '2' })[name] ?? (name === 'SECRET' ? undefined : null);

  it.each([
    ['${E:=x${N}y}', 'x2y'],
    ['${A:+x}', 'ab.c/ab.d'],
    ['${X:?x}', 'x'],
    ['${#A}', '9'],
    ['${A:${N}:3}', '.c/'],
    ['${A: -2}', 'ab.c/ab.d'],
    ['${A^}', 'Ab.c/ab.d'],
    ['${A#*.}', 'c/ab.d'],
    ['${A##*.}', 'd'],
    ['${A%%.*}', 'ab'],
    ['${A#[a-c]?}', '.c/ab.d'],
    ['${A//ab/$$}', '$.c/$.d'],
    ['${A/\\//-}', 'ab.c-ab.d'],
    ['${A/%.d/!}', 'ab.c/ab!'],
    ['${N:=${SECRET}}', '2'],
    ['${E:=${SECRET}}', undefined],
  ])('makes %s into %j', (text, value) => {
    expect(expansionsIn(text, lookup)).toMatchObject({ all: [{ value, unset: [] }] });
  });

  it.each(['${a[0]}', '${A-x}', '${a.b}', '${}', '${ A }', '${A/x}', '${A#}', '${A:=x', '${a:='.repeat(50_000)])(
    'refuses case %#',
    (text) => expect(expansionsIn(`$\${b[0]} ${text}`, lookup)).toEqual({ faultAt: 9 }),
  );
});

describeWithTools('substitution under Flux', ['kustomize'], () => {
  it('takes values from ConfigMaps, and only names from Secrets', async () => {
    const { object, found, outcome } = await check(from('one', 'two', 'keys'), {
      'clusters/home/one.yaml': map('one', '  A: first\n  B: first\n  KEY: first', 'flux-system'),
      'clusters/home/two.yaml': map('two', '  B: "sec\\nond"', 'flux-system'),
      'clusters/home/keys.yaml': secret('stringData: {KEY: hunter2}'),
      'app/a.yaml': map('a', '  a: ${A} ${B} ${KEY} ${C:=c} pa$$ $${A}\n  b: |\n    x\n    y${UNSET}'),
    });
    expect(object.data).toEqual({ a: 'first second ${KEY} c pa$ ${A}', b: 'x\ny\n' });
    expect(found).toEqual(['app/a.yaml:10 warning flux/unset-variable']);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
  });

  it("leaves variables open where their ConfigMap is only in another cluster's files", async () => {
    const { object, found } = await check(from('one'), {
      'clusters/other/one.yaml': map('one', '  A: first', 'flux-system'),
      'app/a.yaml': map('a', '  a: ${A} ${C:=c}'),
    });
    expect([object.data, found]).toEqual([{ a: '${A} ${C:=c}' }, []]);
  });

  it.each([
    ['is an empty stub', 'clusters/home/one.yaml', configMap('one', '  namespace: flux-system\n'), []],
    [
      'is replicated',
      'clusters/home/one.yaml',
      configMap(
        'one',
        '  namespace: flux-system\n  annotations: {replicator.v1.mittwald.de/replicate-from: a/b}\ndata: {B: b}',
      ),
      [],
    ],
    ['is a sample', 'bootstrap/one.example.yaml', map('one', '  A: sample', 'flux-system'), []],
    ['leaves it empty for a later one', 'clusters/home/one.yaml', map('one', '  A: ""', 'flux-system'), ['two']],
  ])('leaves a variable open where its ConfigMap %s', async (_, file, text, later) => {
    const { object, found } = await check(from('one', ...later), {
      [file]: text,
      'app/a.yaml': map('a', '  a: x${A}'),
    });
    expect([object.data, found]).toEqual([{ a: 'x${A}' }, []]);
  });

  it('refuses a key of a ConfigMap that is no name', async () => {
    const files = { 'clusters/home/one.yaml': map('one', '  a.b: c', 'flux-system'), 'app/a.yaml': map('a', '  a: b') };
    expect((await check(from('one'), files)).found).toEqual([expect.stringContaining('render/refused-setting')]);
  });

  it('passes over commonMetadata, comments and objects that opt out', async () => {
    const optOut = '  namespace: shop\n  labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}\n';
    const { object, found } = await check(
      { ...WITH_A, commonMetadata: { annotations: { note: '${A} ${b[0]}' } } },
      { 'app/a.yaml': map('a', '  a: ${A} # ${b[0]}'), 'app/b.yaml': configMap('b', `${optOut}data: {a: "\${b[0]}"}`) },
    );
    expect([object.data, object.metadata.annotations, found]).toEqual([{ a: 'a' }, { note: '${A} ${b[0]}' }, []]);
  });

  it("shows nothing of a Secret's value that it cannot parse", async () => {
    const { outcome, found } = await check(WITH_A, { 'app/a.yaml': secret('stringData:\n  a: pa${hunter2!') });
    expect(found).toEqual(['app/a.yaml:5 error flux/bad-substitution']);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
  });

  it("keeps what a parent has yet to fill in, in a child's patch and variables", async () => {
    const patches = [{ target: { kind: 'ConfigMap' }, patch: '- op: add\n  path: /immutable\n  value: ${KEY}\n' }];
    const { found } = await check(
      { ...from('keys'), path: './tenants' },
      {
        'tenants/app.yaml': flux({ patches }, 'child'),
        'tenants/web.yaml': flux({ path: './web', postBuild: { substitute: { NAME: '${KEY}' } } }, 'web'),
        'app/a.yaml': map('a', '  a: b'),
        'web/a.yaml': map('${NAME}', '  a: b'),
      },
    );
    expect(found.map((line) => line.replace(/\S+ /, ''))).toEqual(Array(2).fill('notice gate/unresolved-placeholder'));
  });

  it.each([
    [{}, {}, 'error builtin/invalid-name'],
    [{ postBuild: { substitute: {} } }, {}, 'error builtin/invalid-name'],
    [{}, { '.manifest-gate.yaml': 'variables: {NAME: a}' }, 'error builtin/invalid-name'],
    [{}, { 'webhook.yaml': map('kustomize-mutating-webhook', '  a: b') }, 'notice gate/unresolved-placeholder'],
  ])('with %j and %j, a placeholder is the %s', async (spec, files, finding) => {
    const { found } = await check(spec, { ...files, 'app/a.yaml': map('${NAME:=a}', '  a: b') });
    expect(found).toEqual([`app/a.yaml:4 ${finding}`]);
  });
});

describeWithTools('the files that Flux builds', ['kustomize'], () => {
  const A = { 'app/a.yaml': map('a', '  a: b') };

  it.each([
    [{ 'app/.hidden/values.yml': '# c\nsize: 1\n' }, ['app/.hidden/values.yml:2 error flux/stray-file']],
    [{ 'app/c/kustomization.yaml': 'kind: Component\n' }, ['app/c/kustomization.yaml:1 error flux/stray-file']],
    [
      { 'app/s.yaml': 'apiVersion: skaffold/v4\nkind: Config\nmetadata: {name: a}' },
      ['app/s.yaml:1 warning flux/stray-file'],
    ],
    [{ 'app/empty.yaml': '# c\n---\n{}', 'app/.sops.yaml': 'creation_rules: []', 'app/a.json': '{"a": 1}' }, []],
    [{ 'app/.sops.yaml': 'creation_rules: []', '.sourceignore': 'docs/' }, ['app/.sops.yaml:1 error flux/stray-file']],
    [{ 'app/values.yaml': 'size: 1', '.sourceignore': 'values.yaml' }, []],
    [{ 'app/a.yaml': map('a', '  a: off') }, []],
    [
      { 'app/kustomization.yaml': 'resources:\n- a.yaml', '.sourceignore': 'a.yaml' },
      ['app/kustomization.yaml:2 error render/kustomize-error'],
    ],
    [
      {
        'app/kustomization.yaml': 'resources: [a.yaml]\nconfigMapGenerator:\n- {name: b, files: [b.png]}',
        'app/b.png': 'b',
      },
      ['app/kustomization.yaml:3 error render/kustomize-error'],
    ],
    [
      { 'app/kustomization.yaml': 'resources: [a.yaml]\nimages:\n- name: a\n  newTag: 1.2\n  tag: b' },
      ['app/kustomization.yaml:5 warning render/kustomize-error'],
    ],
  ])('%j gives %j', async (files, expected) => {
    const { found } = await check({}, { ...A, ...files });
    expect(found.filter((line) => !line.includes('gate/not-rendered'))).toEqual(expected);
  });

  it("may lie outside their kustomization, even where the Flux object is outside the run's paths", async () => {
    const files = { 'app/kustomization.yaml': 'resources: [../a.yaml]', 'a.yaml': A['app/a.yaml'] };
    expect((await check({ path: './app/' }, files, { paths: ['app'] })).found).toEqual([]);
  });

  it('has the second of two objects blamed, and a stray file too', async () => {
    const files = { ...A, 'app/b.yaml': A['app/a.yaml'], 'app/values.yaml': 'size: 1' };
    expect((await check({ targetNamespace: 'shop' }, files)).found).toEqual([
      'app/b.yaml:4 error render/kustomize-error',
      'app/values.yaml:1 error flux/stray-file',
    ]);
  });
});

describeWithTools('a parent that patches Flux Kustomizations', ['kustomize'], () => {
  const patch = '- {op: add, path: /spec/decryption, value: {provider: sops}}';
  const parent = (patches) => ({ 'clusters/home/all.yaml': flux({ path: './apps', patches }, 'all') });
  const PATCHING = parent([{ patch, target: { kind: 'Kustomization' } }]);
  const child = (directory) => ({
    'apps/other.yaml': map('other', '  a: b'),
    [`${directory}/ks.yaml`]: flux({}),
    'app/a.yaml': `${secret('sops: {mac: "ENC[AES256_GCM,data:a]"}')}---\n${configMap('${NAME}')}`,
  });
  const blocking = async (files, given) =>
    (await check(undefined, files, given)).found.flatMap((line) => / (?:error|warning) (.*)/.exec(line)?.[1] ?? []);

  it('counts where it is rendered', async () => {
    const others = ['apply/missing-namespace', 'builtin/invalid-name'];
    expect((await blocking({ ...PATCHING, ...child('apps/web') })).sort()).toEqual(others);
    expect((await blocking({ ...parent([]), ...child('apps/web') })).sort()).toEqual([
      ...others,
      'flux/missing-decryption',
    ]);
  });

  it('leaves missing settings in doubt where it is not', async () => {
    expect(await blocking({ ...PATCHING, ...child('aside/web') })).toEqual([]);
    expect(await blocking({ ...PATCHING, ...child('apps/web') }, { paths: ['apps/web', 'app'] })).toEqual([]);
  });

  it('may give a required field', async () => {
    const schema = { type: 'object', properties: { spec: { type: 'object', required: ['prune'] } } };
    const files = { 'schemas/kustomization_v1.json': JSON.stringify(schema), ...PATCHING, ...child('aside/web') };
    const { found } = await check(undefined, files, {
      'schema-location': ['schemas/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json'],
    });
    expect(found.filter((line) => line.includes('crd/')).map((line) => line.replace(/:\d+/, ''))).toEqual([
      'aside/web/ks.yaml notice crd/invalid-value',
      'clusters/home/all.yaml error crd/invalid-value',
    ]);
  });
});

it("lowers the warning about an API that the repository's cluster settings turn on", async () => {
  const policy = 'apiVersion: admissionregistration.k8s.io/v1beta1\nkind: MutatingAdmissionPolicy\nmetadata: {name: a}';
  const talos = 'cluster:\n  extraArgs:\n    runtime-config: admissionregistration.k8s.io/v1beta1=true\n';
  const { found } = await check(undefined, { 'a.yaml': policy, 'talos.yaml': talos });
  expect(found).toContain('a.yaml:1 notice schema/disabled-api');
});
