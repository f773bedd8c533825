export const REPO_URL = 'https://github.com/acme/shop';

const secret = (name, server, labels) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace: 'argocd', labels: { 'argocd.argoproj.io/secret-type': 'cluster', ...labels } },
    stringData: { name: `${name}_1`, server, config: '{"bearerToken":"hunter2"}' },
  });

export const FILES = {
  'out/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n',
  'apps/Web_1/config.json': '{"port": 1234567, "tags": ["a", "b"], "db": {"on": true}}',
  'apps/db/deep/config.json': '[{"port": 1}, {"port": 2}]',
  'apps/old/config.json': '{"port": 3}',
  'apps/.hidden/notes.txt': '',
  'clusters/eu.json': secret('eu', 'https://127.0.0.1:1', { env: 'prod' }),
  'clusters/us.json': secret('us', 'https://127.0.0.1:2', { env: 'dev' }),
};

const git = (fields) => ({ git: { repoURL: REPO_URL, revision: 'HEAD', ...fields } });
const list = (...elements) => ({ list: { elements } });
const source = { repoURL: REPO_URL, path: 'out' };

/** Each Application holds `text` as the value of its one `info`. */
export const setOf = (generators, name, text, more = {}) => ({
  generators,
  template: {
    metadata: { name },
    spec: { project: 'default', source, destination: { name: 'in-cluster' }, info: [{ name: 'text', value: text }] },
  },
  ...more,
});

const GO = { goTemplate: true };
const DATA = { s: 'Ab_c-d', e: '', f: 1500000, yes: true, l: ['x', 'y'], m: { b: 2, a: { c: '<' } } };
const go = (text, expected, option) => [
  text,
  setOf([list(DATA)], 'a', text, { ...GO, ...(option && { goTemplateOptions: [`missingkey=${option}`] }) }),
  expected === undefined ? [] : [`a=${expected}`],
];

/** A title, a spec, and `NAME=TEXT` for each Application that Argo CD's controller makes of it. */
export const CASES = [
  ['a list', setOf([list({ n: 'a', values: { v: '1' } })], '{{ n }}', '{{values.v}} {{other}}'), ['a=1 {{other}}']],
  ['a number in a list', setOf([list({ n: 1 })], 'a', ''), []],
  [
    'directories',
    setOf(
      [git({ directories: [{ path: 'apps/old', exclude: true }, { path: 'apps/**' }], values: { v: '{{path[0]}}' } })],
      '{{path.basenameNormalized}}',
      '{{path}} {{values.v}}',
    ),
    ['db=apps/db apps', 'web-1=apps/Web_1 apps'],
  ],
  [
    'files with a prefix',
    setOf(
      [git({ files: [{ path: 'apps/W*.json' }], pathParamPrefix: 'p' })],
      'a',
      '{{port}} {{tags.1}} {{db.on}} {{p.path.filename}}',
    ),
    ['a=1.234567e+06 b true config.json'],
  ],
  [
    'files in Go',
    setOf(
      [git({ files: [{ path: 'apps/*/config.json' }, { path: 'apps/W*', exclude: true }] })],
      'a{{.port}}',
      '{{index .path.segments 1}} {{.path.path}}',
      GO,
    ),
    ['a1=db apps/db/deep', 'a2=db apps/db/deep', 'a3=old apps/old'],
  ],
  [
    'all clusters',
    setOf([{ clusters: {} }], '{{nameNormalized}}', '{{name}} {{server}} {{config}}'),
    [
      'eu-1=eu_1 https://127.0.0.1:1 {{config}}',
      'in-cluster=in-cluster https://kubernetes.default.svc {{config}}',
      'us-1=us_1 https://127.0.0.1:2 {{config}}',
    ],
  ],
  [
    'selected clusters',
    setOf(
      [{ clusters: { selector: { matchLabels: { env: 'prod' } }, values: { v: '{{.metadata.labels.env}}' } } }],
      '{{.nameNormalized}}',
      '{{.values.v}} [{{index .metadata.labels "x"}}] {{.metadata.labels.x}}',
      GO,
    ),
    ['eu-1=prod [] <no value>'],
  ],
  [
    'a selector',
    setOf(
      [{ ...list({ n: 'a', m: { on: true } }, { n: 'b' }), selector: { matchLabels: { 'm.on': 'true' } } }],
      '{{.n}}',
      'x',
      GO,
    ),
    ['a=x'],
  ],
  [
    'a matrix whose second generator reads the first',
    setOf(
      [
        {
          matrix: {
            generators: [
              list({ d: 'old', port: 9 }),
              git({ files: [{ path: 'apps/{{.d}}/*.json' }], values: { w: '{{.path.basename}}' } }),
            ],
          },
        },
      ],
      '{{.d}}',
      '{{.port}} {{.values.w}}',
      GO,
    ),
    ['old=9 old'],
  ],
  [
    'elementsYaml',
    setOf(
      [
        {
          matrix: {
            generators: [
              list({ all: [{ n: 'a' }, { n: 'b' }] }),
              { list: { elements: [], elementsYaml: '{{ .all | toJson }}' } },
            ],
          },
        },
      ],
      '{{.n}}',
      'x',
      GO,
    ),
    ['a=x', 'b=x'],
  ],
  ['a clash in a matrix', setOf([{ matrix: { generators: [list({ n: 'a' }), list({ n: 'b' })] } }], 'a', 'x'), []],
  [
    'a merge',
    setOf(
      [
        {
          merge: {
            mergeKeys: ['n'],
            generators: [
              list({ n: 'a', e: 'x', m: { p: 1, q: 1 } }, { n: 'b', e: 'x', m: {} }),
              list({ n: 'a', e: '', m: { q: 0 } }, { n: 'c' }),
            ],
          },
        },
      ],
      '{{.n}}',
      '{{.e}} {{.m}}',
      GO,
    ),
    ['a= map[p:1 q:0]', 'b=x map[]'],
  ],
  [
    'a merge of values',
    setOf(
      [
        {
          merge: {
            mergeKeys: ['name'],
            generators: [
              { clusters: { selector: { matchLabels: { env: 'dev' } }, values: { p: '1', q: '1' } } },
              { clusters: { values: { q: '2' } } },
            ],
          },
        },
      ],
      'a',
      '{{.values}}',
      GO,
    ),
    ['a=map[p:1 q:2]'],
  ],
  [
    "a generator's template",
    setOf(
      [
        {
          list: {
            elements: [{ n: 'a' }],
            template: { metadata: { name: 'own-{{n}}' }, spec: { project: '', destination: {} } },
          },
        },
        list({ n: 'b' }),
      ],
      '{{n}}',
      'x',
    ),
    ['b=x', 'own-a=x'],
  ],
  [
    'a templatePatch',
    setOf([list({ n: 'a', info: [{ name: 'text', value: 'new' }] }, { n: 'b' })], '{{.n}}', 'old', {
      ...GO,
      templatePatch: '{{- if .info }}\nspec:\n  info: {{- toYaml .info | nindent 4 }}\n{{- end }}',
    }),
    ['a=new', 'b=old'],
  ],
  go('{{.x}} {{.x.y}} {{.f}} {{.l}} {{.m}}', '<no value> <no value> 1.5e+06 [x y] map[a:map[c:<] b:2]'),
  go('{{.x}} {{.x | default "d"}}', '<no value> d', 'zero'),
  go('{{.x.y}}', undefined, 'zero'),
  go('{{.x | default "d"}}', undefined, 'error'),
  go(
    '{{index . "x" | default "d"}} {{dig "m" "a" "z" "no" .}} {{hasKey .m "b"}} [{{get .m "z"}}]',
    'd no true []',
    'error',
  ),
  go(
    '{{range $i, $v := .l}}{{$i}}{{$v}}{{$.e}}{{end}} {{range .x}}a{{else}}b{{end}} {{range $k, $v := .m}}{{$k}}{{end}}',
    '0x1y b ab',
  ),
  go(
    '{{$a := 1}}{{if .e}}x{{else if and .yes (not .x)}}{{$a = 2}}{{end}}{{$a}} {{- /* c */ -}} {{with .m}}{{.b}}{{end}}',
    '22',
  ),
  go(
    '{{or .e .s}} {{eq .s "a" "Ab_c-d"}} {{eq .x "a"}} {{ne .e ""}} {{gt (len .l) 1}} {{ternary "a" "b" .yes}}',
    'Ab_c-d true false false true a',
  ),
  go(
    '{{.s | lower | replace "_" "-" | trunc 4}} {{trunc -1 .s}} {{normalize .s}} {{upper .s | trimPrefix "A" | trimSuffix "D"}} {{trimAll "Ad" .s}}',
    'ab-c d ab-c-d B_C- b_c-',
  ),
  go(
    '{{printf "%s-%v-%d" .s .yes 3}} {{quote .f}} {{squote .s}} [{{quote .x}}] {{toJson .m}}',
    'Ab_c-d-true-3 "1.5e+06" \'Ab_c-d\' [] {"a":{"c":"\\u003c"},"b":2}',
  ),
  go(
    '{{splitList "-" .s | last}} {{join "," .l}} {{list 1 "a" | first}} {{base "a/b/"}} {{dir "a/b/c"}} {{dir "a"}} {{coalesce .e .x "z"}} {{b64enc "a"}}',
    'd x,y 1 b a/b . z YQ==',
  ),
  go('[{{indent 1 ""}}] [{{nindent 2 "a\\nb\\n"}}] {{"{{"}} {{`}}`}}', '[ ] [\n  a\n  b\n  ] {{ }}'),
  go('{{if .s}}', undefined),
  go('{{.s.x}}', undefined),
  go('{{eq .f 1}}', undefined),
];
