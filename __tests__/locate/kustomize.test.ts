import { expect, it } from 'vitest';
import { gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx:1.27
          env:
            - name: A
              value: a
            - name: B
              value: b
`;
const SERVICE = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n    - port: 80\n';
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\ndata:\n  user: dXNlcg==\n';
const PATCH = 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n';
const CONTAINERS = `${PATCH}  template:\n    spec:\n      containers:\n`;
const CONTAINER = '/spec/template/spec/containers/0';

const indented = (text) => text.replace(/^(?=.)/gm, '      ');

function overlay(text, files = {}) {
  return {
    'base/kustomization.yaml': 'resources: [web.yaml]\n',
    'base/web.yaml': WEB,
    'prod/kustomization.yaml': `resources: [../base]\n${text}`,
    ...files,
  };
}

function errorsOf({ outcome: { diagnostics } }) {
  return diagnostics.filter(({ severity }) => severity === 'error');
}

/** The lines that say `# here`. */
function markedIn(files) {
  return Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, index) => (line.includes('# here') ? [`${file}:${index + 1}`] : [])),
  );
}

const EXACT = {
  'a base, after a patch has reordered its list': overlay(
    'namePrefix: p-\nnamespace: shop\npatches: [{path: p.yaml}]',
    {
      'base/web.yaml': WEB.replace('value: a', 'valu: a # here'),
      'prod/p.yaml': `${CONTAINERS}        - name: side\n          image: a:1\n        - name: web\n          env: [{name: B, value: c}]\n`,
    },
  ),
  'a misspelt merge key': overlay('', { 'base/web.yaml': WEB.replace('name: B', 'nmae: B # here') }),
  'an item of a List': overlay('nameSuffix: -x', {
    'base/web.yaml': `apiVersion: v1\nkind: List\nitems:\n    -\n${indented(WEB)}    -\n${indented(SERVICE.replace('80', '0 # here'))}`,
  }),
  'the last of two patches': overlay('patches: [{path: b.yaml}]\npatchesStrategicMerge: [a.yaml]', {
    'prod/a.yaml': `${PATCH}  replicas: -1\n`,
    'prod/b.yaml': `${PATCH}  replicas: -1 # here\n`,
  }),
  'an inline patch': overlay(`patches:\n  - patch: |- # a comment\n${indented(`${PATCH}\n  replicas: -1 # here\n`)}`),
  'an inline patch with CRLF': overlay(
    `patchesStrategicMerge:\n  - |\n${indented(`${PATCH}  replicas: -1 # here\n`)}`.replaceAll('\n', '\r\n'),
  ),
  'a patch in a quoted string': overlay(
    `patches:\n  - target: {kind: Deployment}\n    patch: "- op: add\\n  path: /spec/replicas\\n\\\n      \\  value: -1" # here\n`,
  ),
  'the patch whose selector matches': overlay(
    `patches:\n${[
      ['{name: "w.*", labelSelector: "!tier"}', ' # here'],
      ['{name: "we"}', ''],
      ['{labelSelector: "tier in (a, b)"}', ''],
    ]
      .map(([target, mark]) => `  - target: ${target}\n    patch: |\n${indented(`${PATCH}  replicas: -1${mark}\n`)}`)
      .join('')}`,
  ),
  'the path of a JSON patch, for a key': overlay(
    'patchesJson6902: [{path: p.yaml, target: {kind: Deployment, name: web}}]',
    { 'prod/p.yaml': `- op: add\n  path: ${CONTAINER}/imagePolicy # here\n  value: Always\n` },
  ),
  'the value of a JSON patch that counts items after a merge': overlay(
    'patches: [{path: a.yaml}, {path: b.yaml, target: {kind: Deployment}}]',
    {
      'prod/a.yaml': `${CONTAINERS}        - name: web\n          env: [{name: B, value: c}]\n`,
      'prod/b.yaml': `- op: replace\n  path: ${CONTAINER}/env/0/value\n  value: 1 # here\n`,
    },
  ),
  'a component': overlay('components: [../part]\nnamePrefix: p-', {
    'part/kustomization.yaml': 'kind: Component\npatches: [{path: p.yaml}]\n',
    'part/p.yaml': `${CONTAINERS}        - name: web\n          imagePullPolicy: Maybe # here\n`,
  }),
  'one of two uses of a base': overlay('', {
    'prod/kustomization.yaml': 'resources: [../a, ../b]\n',
    'a/kustomization.yaml': 'resources: [../base]\nnamespace: a\nreplicas: [{name: web, count: 1}]\n',
    'b/kustomization.yaml': 'resources: [../base]\nnamespace: b\nreplicas: [{name: web, count: -1}] # here\n',
  }),
  images: overlay('images:\n  - name: nginx\n    newTag: "1 " # here\n  - name: other\n    newTag: "1 "\n', {
    'base/web.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: nginx}]\n',
  }),
  namespace: overlay('namespace: Shop # here\n'),
  'a prefix that makes a name too long': overlay(`namePrefix: ${'p'.repeat(61)} # here\n`, {
    'base/web.yaml': SERVICE,
  }),
  'a name that was bad before its prefix': overlay('namePrefix: p-\n', {
    'base/web.yaml': SERVICE.replace('web', 'Web # here'),
  }),
  labels: overlay('labels:\n  - includeTemplates: true\n    pairs:\n      team: a b # here\n'),
  commonLabels: overlay('commonLabels:\n  team: a b # here\n'),
  commonAnnotations: overlay('commonAnnotations:\n  a b: c # here\n'),
  replacements: overlay(
    'replacements:\n  - source: {kind: Deployment}\n    targets:\n      - select: {name: web}\n        options: {create: true}\n' +
      '        fieldPaths:\n          - spec.template.spec.containers.[name=web].imagePullPolicy # here\n',
  ),
  'a transformer in a file': overlay('transformers: [t.yaml]', {
    'prod/t.yaml':
      'apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: t}\nlabels:\n  team: a b # here\n' +
      'fieldSpecs: [{path: metadata/labels, create: true}]\n',
  }),
  'a literal that is merged in': overlay(
    'namePrefix: p-\nconfigMapGenerator:\n  - name: c\n    behavior: merge\n    literals:\n      - a/b=1 # here\n',
    { 'base/kustomization.yaml': 'configMapGenerator: [{name: c, literals: [a=1]}]\n' },
  ),
  'an env file': overlay('configMapGenerator: [{name: c, envs: [c.env]}]', {
    'prod/c.env': '# a\nA=1\na/b=1 # here\n',
  }),
  'a generator’s file': overlay('configMapGenerator:\n  - name: c\n    files:\n      - a/b=c.txt # here\n', {
    'prod/c.txt': 'text',
  }),
};

const ABSENT = {
  'the base, though a patch touches the parent': overlay('patches: [{path: p.yaml}]', {
    'base/web.yaml': WEB.replace('name: web\n          image: nginx:1.27', 'name: web # here'),
    'prod/p.yaml': `${CONTAINERS}        - name: web\n          tty: true\n`,
  }),
  'the patch that added the parent': overlay('patches: [{path: p.yaml}]', {
    'prod/p.yaml': `${CONTAINERS}        - name: wbe # here\n          tty: true\n`,
  }),
  'the patch that removed it': overlay('patches: [{path: p.yaml, target: {name: web}}]', {
    'prod/p.yaml': `- op: remove\n  path: ${CONTAINER}/image # here\n`,
  }),
};

describeWithTools('lines through Kustomize', ['kustomize'], () => {
  const placesOf = async (files) => [
    ...new Set(
      errorsOf(await gate(files)).map(({ location: { file, line, precision } }) => `${file}:${line} ${precision}`),
    ),
  ];

  it.each(Object.entries(EXACT))('leads to %s', async (_, files) => {
    expect(await placesOf(files)).toEqual([`${markedIn(files)} exact`]);
  });

  it.each(Object.entries(ABSENT))('puts an absent field down to %s', async (_, files) => {
    expect(await placesOf(files)).toEqual([`${markedIn(files)} ancestor`]);
  });

  it('does not call a value exact that it cannot account for', async () => {
    const files = overlay(
      'vars: [{name: V, objref: {apiVersion: v1, kind: Service, name: web}}]\nconfigurations: [c.yaml]',
      {
        'base/web.yaml': `${SERVICE}  type: $(V) # here\n`,
        'prod/c.yaml': 'varReference: [{kind: Service, path: spec/type}]\n',
      },
    );
    expect(await placesOf(files)).toEqual([`${markedIn(files)} ancestor`]);
  });

  it('gives one finding for a base of three overlays, whatever they call the object', async () => {
    const files = overlay('namePrefix: prod-', {
      'base/web.yaml': SERVICE.replace('web', 'Web'),
      'dev/kustomization.yaml': 'resources: [../base]\nnameSuffix: -dev\nnamespace: dev\n',
      'test/kustomization.yaml': 'resources: [../base]\n',
    });
    expect(errorsOf(await gate(files)).map(({ targets }) => targets)).toEqual([['dev', 'prod', 'test']]);
  });

  it('shows the rendered object only where the line does not say it all', async () => {
    const [plain] = errorsOf(await gate(EXACT['an inline patch']));
    const [prefixed] = errorsOf(await gate(EXACT['a prefix that makes a name too long']));
    expect(plain.rendered).toBeUndefined();
    expect(plain.excerpt.find(({ line }) => line === plain.location.line).text.slice(plain.location.column - 1)).toBe(
      '-1 # here',
    );
    expect(JSON.stringify(prefixed.rendered.excerpt)).toContain('pweb');
  });

  it.each(['a misspelt merge key', 'the last of two patches', 'an inline patch', 'namespace'])(
    'heeds an ignore comment in %s',
    async (name) => {
      const rules = [...new Set(errorsOf(await gate(EXACT[name])).map(({ rule }) => rule))];
      const comment = `# manifest-gate: ignore ${rules} -- known`;
      const files = Object.entries(EXACT[name]).map(([file, text]) => [file, text.replace('# here', comment)]);
      const { outcome } = await gate(Object.fromEntries(files));
      expect(outcome.summary.ignored).toBeGreaterThan(0);
      expect(outcome.diagnostics.filter(({ rule }) => rule.startsWith('gate/') || rules.includes(rule))).toEqual([]);
    },
  );

  const operation = '- op: add\n  path: /data/password\n  value: hunter2!\n';
  it.each([
    ['a JSON patch', 'patches: [{path: p.yaml, target: {kind: Secret}}]', { 'prod/p.yaml': operation }],
    ['an inline patch', `patches:\n  - target: {name: login}\n    patch: |\n${indented(operation)}`, {}],
    ['a merge patch', 'patches: [{path: p.yaml}]', { 'prod/p.yaml': SECRET.replace('dXNlcg==', 'hunter2!') }],
    ['literals', 'secretGenerator:\n  - name: s\n    literals:\n      - a=hunter2\n      - a/b=hunter2\n', {}],
    ['an env file', 'secretGenerator: [{name: s, envs: [s.env]}]', { 'prod/s.env': 'a=hunter2\n..b=hunter2\n' }],
    ['an env file with a bad key', 'secretGenerator: [{name: s, envs: [s.env]}]', { 'prod/s.env': 'a/b=hunter2\n' }],
  ])('masks a Secret’s values in %s', async (_, text, files) => {
    const errors = errorsOf(await gate(overlay(text, { 'base/web.yaml': SECRET, ...files })));
    expect(errors.map(({ location }) => location.precision)).toEqual(['exact']);
    expect(JSON.stringify(errors[0].excerpt)).toContain('*******');
    expect(JSON.stringify(errors)).not.toMatch(/hunter2|aHVudGVyMg/);
  });
});
