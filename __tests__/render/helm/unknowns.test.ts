import { expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import { briefly, gate } from '../../support/gate.ts';
import { chart, describeWithHelms, namesIn, template } from './charts.ts';

const FOUND = '{{ $s := lookup "v1" "Secret" "a" "b" }}';
const VARIABLE = ['$', '{SIZE}'].join('');
const NOTICE = 'notice render/helm-unknown-input';
const ERROR = 'error render/helm-error';
const printing = (action) => template('a', `key: ${action}`);
const web = (action, files = {}) =>
  chart('web', { 'templates/a.yaml': printing(action), 'ci/a-values.yaml': `name: a\nsize: ${VARIABLE}\n`, ...files });
const helper = {
  'templates/_h.tpl': `{{ define "stored" }}${FOUND}{{ $s.data }}{{ required "give a host" .Values.host }}{{ end }}`,
};

describeWithHelms('a chart that needs what only a deployment has', (check) => {
  it.each([
    ['{{ (lookup "v1" "Secret" "a" .Values.name).data.key }}', NOTICE],
    [`${FOUND}{{ $data := $s.data }}{{ index $data "key" | b64dec }}`, NOTICE],
    [`${FOUND}{{ if $s }}a{{ else }}{{ fail "create it first" }}{{ end }}`, NOTICE],
    ['{{ if lt (int .Values.size) 1 }}{{ fail "too small" }}{{ end }}', NOTICE],
    [`${FOUND}{{ $s.data | default .Values.typo.key }}`, ERROR],
    [`${FOUND}{{ if $s }}a{{ end }}{{ fail "always" }}`, ERROR],
    ['{{ include "stored" . }}', ERROR],
    ['{{ lookup "v1" "Secret" "a" }}', ERROR],
    ['{{ trunc "63" .Values.size }}', ERROR],
  ])('tells the cause of a failure in %s', async (action, finding) => {
    const outcome = await check(web(action, helper));
    expect(briefly(outcome)).toEqual([`web/templates/a.yaml:6 ${finding}`]);
    expect(outcome.unchecked.map(({ subject }) => subject)).toEqual(['chart web/ci/a']);
  });

  it.each([
    ['ConfigMap', 'a', ERROR],
    ['ConfigMap', 'other', NOTICE],
    ['Secret', 'a', NOTICE],
  ])('needs the fallback of a lookup of the %s %s only if it prints that itself', async (kind, name, finding) => {
    const found = `{{ $s := lookup "v1" "${kind}" .Release.Namespace "${name}" }}`;
    const action = `${found}{{ if $s }}{{ $s.data.key }}{{ else }}{{ required "give a key" .Values.kye }}{{ end }}`;
    expect(briefly(await check(web(action)))).toEqual([`web/templates/a.yaml:6 ${finding}`]);
  });

  it('still fails for a fault in another template', async () => {
    const files = {
      'templates/b.yaml': printing('{{ include "own" . }}{{ .Values.typo.key }}'),
      'templates/c.yaml': `{{ define "own" }}a{{ end }}\n${printing(`${FOUND}{{ $s.data.key }}`)}`,
    };
    expect(briefly(await check(web('a', files))).sort()).toEqual([
      `web/templates/b.yaml:6 ${ERROR}`,
      `web/templates/c.yaml:7 ${NOTICE}`,
    ]);
  });

  it.each([
    ['string', `web/ci/a-values.yaml:2 ${NOTICE}`],
    ['integer', `web/ci/a-values.yaml:1 ${ERROR}`],
  ])('holds only known values to the schema, where name is of type %s', async (type, finding) => {
    const schema = JSON.stringify({ properties: { size: { type: 'integer' }, name: { type } } });
    expect(briefly(await check(web('a', { 'values.schema.json': schema })))).toEqual([finding]);
  });

  it('does not fail with its defaults where its values are in a Secret', async () => {
    const release = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  interval: 1h
  chart: {spec: {chart: ./web, sourceRef: {kind: GitRepository, name: flux-system}}}
  valuesFrom: [{kind: Secret, name: web}]
`;
    const files = {
      ...chart('web', { 'templates/a.yaml': printing('{{ .Values.db.host }}') }),
      'flux/web.yaml': release,
    };
    expect(briefly(await check(files))).toContain(`web/templates/a.yaml:6 ${NOTICE}`);
  });

  it('has its other objects checked, and gets no bundle', async () => {
    const lacking = (name) => web(`${FOUND}{{ $s.data.key }}`, { 'templates/b.yaml': template(name) });
    expect(briefly(await check(lacking('Not_A_Name')))).toContainEqual(expect.stringMatching(/b.yaml:4 error/));
    const { outcome, bundle } = await gate(lacking('b'));
    expect(namesIn(outcome)).toEqual(['b']);
    expect(JSON.stringify(bundle())).toContain('part of it could not be rendered');
  });

  it('may be what a change makes of it', async () => {
    const outcome = await judgeChange(web('a'), web(`${FOUND}{{ $s.data.key }}`));
    expect(briefly(outcome).filter((line) => line.includes(' error '))).toEqual([]);
    expect(outcome.unchecked).toHaveLength(1);
  });
});
