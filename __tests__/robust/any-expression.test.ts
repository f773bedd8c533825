import fc from 'fast-check';
import { describe, it } from 'vitest';
import { GO_FUNCTIONS } from '../../src/plan/argo-cd/go-functions.ts';
import { flux, object, settings } from '../support/flux-objects.ts';
import { describeWithTools } from '../support/tools.ts';
import { survives } from './survive.ts';

const oneOf = (text) => fc.constantFrom(...text.trim().split(/\s+/));
const STRAY = oneOf(String.raw`( ) [ ] { } {{ }} " ' ${'`'} \ | , : := = - $ $$ # . / * % @ é 😀 0x 1e999 __proto__`);

/** Texts of a grammar, where each `_` in a form stands for another. Some then get a stray sign. */
function textsOf(leaves, forms) {
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof({ maxDepth: 3 }, leaves, {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom(...forms), tie('text'), tie('text'), tie('text'))
        .map(([form, ...parts]) => form.replace(/(?<![a-z])_/g, () => parts.pop())),
    }),
  }));
  return text;
}

function sometimesBroken(texts) {
  return fc.tuple(texts, fc.nat(2), fc.nat(), STRAY).map(([text, cut, at, stray]) => {
    const [letters, start] = [[...text], at % ([...text].length + 1)];
    return at % 3 === 0 ? letters.toSpliced(start, cut, stray).join('') : text;
  });
}

function goTemplates(values, functions) {
  const calls = functions.flatMap((name) => [`(${name} _)`, `(${name} _ _)`, `(_ | ${name} _ _)`]);
  const leaves = oneOf(`${values} . $ $v nil true 0 1 -1 1.5 9007199254740993 "" "a" "%s%v" "é" "constructor"`);
  const pipeline = textsOf(leaves, [...calls, '(_).a', '(and _ _)', '(or _ _)']);
  const block = textsOf(fc.constantFrom('a', '{{ P }}', '{{- P -}}', '{{ $v = P }}', '{{/* a */}}'), [
    '_ _',
    '{{ if P }}_{{ else if P }}_{{ else }}_{{ end }}',
    '{{ with $v := P }}_{{ end }}',
    '{{ range $i, $v := P }}_{{ else }}_{{ end }}',
  ]);
  const filled = fc
    .tuple(block, fc.array(pipeline, { minLength: 3, maxLength: 3 }))
    .map(([text, pipelines]) => `{{ $v := 1 }}${text.replace(/P/g, (_, at) => pipelines[at % 3])}`);
  return sometimesBroken(filled);
}

const QUERIES = sometimesBroken(
  textsOf(
    oneOf(
      String.raw`up a:b {a="b"} up{a=~"(b"} {"a.b",c!~"\\d"} 1 0x1f 1e999 NaN 5m 1h1d "a" time() step() offset sum`,
    ),
    [
      ...['(_)', '-_', '_ + _', '_ ^ _', '_ > bool _', '_ and on (a) _', '_ / ignoring (a) group_left (b) _'],
      ...['_[5m]', '_[_]', '_[1h:_]', '_ offset _', '_ @ _', '_ @ end()', '_ # a\n', '_ anchored'],
      ...['sum by (a) (_)', 'topk(_, _)', 'count_values(_, _) without ()', 'rate(_)', 'round(_, _)', 'info(_, _)'],
      ...[
        'label_replace(_, "a", "$1", _, _)',
        'label_join(_, _, _)',
        'histogram_quantile(_, _)',
        'holt_winters(_, _, _)',
      ],
    ],
  ),
);

const SUBSTITUTIONS = sometimesBroken(
  textsOf(
    oneOf(`a 1 -1 * ? [a-z] [^ \\ $$ \${A} \${B} \${EMPTY} \${#A} \${A^^} \${A,} \${constructor} \${é}`),
    ['A:=_', 'B:-_', 'EMPTY=_', 'A:_', 'A:_:_', 'A/_/_', 'A//_/_', 'A/#_/_', 'A/%_/', 'A#_', 'A##_', 'A%_', 'A%%_'].map(
      (form) => `\${${form}}`,
    ),
  ),
);

/** One run takes many texts. `filesWith` makes the files that hold them. */
function projects(texts, count, filesWith) {
  return fc
    .noBias(fc.array(texts, { minLength: count, maxLength: count }))
    .map((all) => ({ sound: filesWith(['1']), damaged: filesWith(all) }));
}

const alerts = (ruleOf) => (texts) => ({
  'rules.yaml': texts
    .map((text, index) =>
      object('monitoring.coreos.com/v1', 'PrometheusRule', `rule-${index}`, {
        spec: { groups: [{ name: 'a', rules: [{ alert: 'A', expr: 'up', ...ruleOf(text) }] }] },
      }),
    )
    .join(''),
});

const applicationSets = (texts) => ({
  'app/settings.yaml': settings('app'),
  'sets.yaml': texts
    .map((text, index) =>
      object('argoproj.io/v1alpha1', 'ApplicationSet', `set-${index}`, {
        spec: {
          goTemplate: index % 10 > 0,
          goTemplateOptions: [`missingkey=${['default', 'zero', 'error'][index % 3]}`],
          generators: [{ list: { elements: [{ a: 'a b', list: ['a', 1, null], map: { a: { toString: 1 } } }] } }],
          template: {
            metadata: { name: `app-${index}` },
            spec: {
              project: 'default',
              source: { path: index % 4 === 0 ? text : 'app' },
              destination: { name: 'in-cluster', namespace: 'default' },
              info: [{ name: 'a', value: text }],
            },
          },
        },
      }),
    )
    .join(''),
});

describe('findings, and no exception, come of', () => {
  it('any PromQL', () =>
    survives(
      projects(
        QUERIES,
        150,
        alerts((expr) => ({ expr })),
      ),
      3,
    ));

  it("any alert's template", () => {
    const templates = goTemplates('$labels.a $value .Labels .Lables', ['printf', 'humanize', 'query', 'default']);
    return survives(
      projects(
        templates,
        100,
        alerts((summary) => ({ annotations: { summary } })),
      ),
      2,
    );
  });

  it("any ApplicationSet's template", () => {
    const templates = goTemplates('.a .a .list .map .map.a .b.c', Object.keys(GO_FUNCTIONS));
    return survives(projects(templates, 100, applicationSets), 3);
  });
});

describeWithTools('findings, and no exception, come of', ['kustomize'], () => {
  it("any of Flux's substitutions", () => {
    const filesWith = (texts) => ({
      'cluster/apps.yaml': flux('apps', { postBuild: { substitute: { A: 'a: é😀 "a', EMPTY: '' } } }),
      'apps/all.yaml': texts.map((a, index) => object('v1', 'ConfigMap', `map-${index}`, { data: { a } })).join(''),
    });
    return survives(projects(SUBSTITUTIONS, 100, filesWith), 2);
  });
});
