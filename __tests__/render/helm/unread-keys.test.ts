import { describe, expect, it } from 'vitest';
import { formatPath } from '../../../src/model/path.ts';
import { ChartTree } from '../../../src/render/helm/chart.ts';
import { settingsOfChart } from '../../../src/render/helm/unread/unread.ts';
import { metadata } from './charts.ts';

function findingsOf(files, set) {
  const all = Object.entries({ 'Chart.yaml': metadata('web'), ...files });
  const tree = new ChartTree(all.map(([path, text]) => ({ path, origin: `web/${path}`, bytes: Buffer.from(text) })));
  const { unread = [] } = settingsOfChart({ file: 'web/Chart.yaml', set }, tree, [], true);
  return unread.flatMap(({ isDeclared, finding }) => (isDeclared ? [] : finding));
}

const unreadOf = (files, set) => findingsOf(files, set).map(({ unread }) => formatPath(unread.path));
const withTemplate = (text, rest = {}) => ({ 'templates/a.yaml': text, ...rest });
const helper = (body, name = 'h') => `{{ define "${name}" }}${body}{{ end }}`;
const GIVEN = { db: { host: 'a', stray: 'b' }, other: 1 };

describe('the keys that templates read', () => {
  it.each([
    '{{ .Values.db.host }}',
    '{{ (.Values.db).host | quote }}',
    '{{ if false }}{{ $.Values.db.host }}{{ end }}',
    '{{ with .Values.db }}{{ .host }}{{ end }}',
    '{{ with .Release }}{{ else }}{{ .Values.db.host }}{{ end }}',
    '{{ $db := .Values.db | default dict }}{{ $db.host }}',
    '{{ $db := dict }}{{ if true }}{{ $db = .Values.db }}{{ end }}{{ $db.host }}',
    '{{ index .Values "db" "host" }}',
    '{{ get .Values.AsMap.db "host" }}',
    '{{ dig "db" "host" "" .Values }}',
    '{{ hasKey .Values.db "host" }}',
    '{{ pluck "host" .Values.db | first }}',
    '{{ pick .Values.db "host" | toYaml }}',
    '{{ range list "db" }}{{ (index $.Values .).host }}{{ end }}',
    '{{ index .Values.db (printf "%sst" .Release.Name) }}',
    '{{ (mustMergeOverwrite (dict) (deepCopy .Values.db)).host }}',
    '{{ (required "give it" .Values.db).host }}',
    '{{ tpl .Values.db.host . }}',
    '{{ tpl "{{ .Values.db.host }}" . }}',
    `${helper('{{ .Values.db.host }}')}{{ template "h" . }}`,
    `${helper('{{ $.host }}')}{{ include "h" .Values.db }}`,
    `${helper('{{ .of.host }}')}{{ include "h" (dict "of" .Values.db "root" $) }}`,
    `${helper('{{ (index . 1).host }}')}{{ include "h" (list $ .Values.db) }}`,
    `${helper('{{ .Values.db.host }}', 'web.h')}{{ include (printf "%s.h" .Chart.Name) . }}`,
    `${helper('{{ $_ := set . "Values" (deepCopy .Values) }}')}{{ include "h" . }}{{ .Values.db.host }}`,
    `${helper('{{ $_ := set . "db" .root.Values.db }}')}{{ include "h" (dict "root" $) }}{{ $c := dict "root" $ }}{{ include "h" $c }}{{ $c.db.host }}`,
    `${helper('{{ .Values.db.host }}{{ include "h" . }}')}{{ include "h" . }}`,
    `${helper('{{ .Values.other }}')}{{/* .Values.db.stray */}}{{ .Values.db.host }}`,
    '{{ $last := dict }}{{ range until 2 }}{{ $last.host }}{{ $last = $.Values.db }}{{ end }}',
  ])('follows %s', (text) => {
    expect(unreadOf(withTemplate(text), GIVEN)).toEqual(['db.stray', 'other']);
  });

  it.each([
    '{{ toYaml .Values.db }}',
    '{{ with .Values.db }}{{ . }}{{ end }}',
    '{{ range $key, $value := .Values.db }}{{ $key }}{{ end }}',
    '{{ index .Values.db .Release.Name }}',
    '{{ if .Values.db }}{{ end }}',
    '{{ .Values.db.host }}{{ len .Values.db }}',
    '{{ omit .Values.db "host" | toJson }}',
    '{{ tpl "text" .Values.db }}',
    '{{ include .Release.Name .Values.db }}',
    '{{ $_ := merge .Values.target .Values.db }}{{ .Values.target.host }}',
    '{{ $at := .Values }}{{ range splitList "." "db.host" }}{{ $at = index $at . }}{{ $v := "" }}{{ end }}{{ $at.stray }}',
  ])('leaves the map alone for %s', (text) => {
    expect(unreadOf(withTemplate(text), GIVEN)).toEqual(['other']);
  });

  it.each([
    '{{ toYaml .Values }}',
    '{{ toJson $ }}',
    '{{ .Values.YAML }}',
    '{{ $at := .Values }}{{ range .Values.path }}{{ $at = index $at . }}{{ end }}{{ $at.leaf }}',
  ])('says nothing for %s', (text) => {
    expect(unreadOf(withTemplate(`{{ .Values.db.host }}${text}`), GIVEN)).toEqual([]);
  });

  it('looks into the items of lists and of maps with free names', () => {
    const files = withTemplate(
      '{{ range .Values.hosts }}{{ .name }}{{ end }}{{ range .Values.jobs }}{{ .image }}{{ end }}',
    );
    const set = { hosts: [{ name: 'a' }, { nmae: 'b' }], jobs: { any: { image: 'a', imag: 'b' } } };
    expect(unreadOf(files, set)).toEqual(['hosts[1].nmae', 'jobs.any.imag']);
  });

  it('counts notes, included files, and templates in values and in files', () => {
    const files = withTemplate(
      '{{ tpl .Values.text . }}{{ tpl (.Files.Get "conf/a.ini") . }}{{ include (print $.Template.BasePath "/_b.txt") . }}',
      {
        'templates/NOTES.txt': '{{ .Values.inNotes }}',
        'templates/_b.txt': `{{ .Values.inPartial }}${helper('{{ .Values.inHelper }}')}`,
        'conf/a.ini': '{{ .Values.inFile }}',
        'values.yaml': 'text: "{{ .Values.inDefault }}"',
      },
    );
    const keys = ['inNotes', 'inPartial', 'inHelper', 'inFile', 'inDefault', 'inValue', 'other'];
    const set = {
      ...Object.fromEntries(keys.map((key) => [key, 1])),
      text: '{{ .Values.inValue }}{{ include "h" . }}',
    };
    expect(unreadOf(files, set)).toEqual(['other']);
  });

  it('leaves what the defaults, their comments or the schema declare, and what sets nothing', () => {
    const schema = {
      properties: { db: { $ref: '#/$defs/db' } },
      $defs: { db: { allOf: [{ properties: { port: {} } }] } },
    };
    const files = withTemplate('{{ .Values.db.host }}{{ .Values.probe }}', {
      'values.yaml': 'db:\n  user: a\n  # password: b\nlegacy: 1\n',
      'values.schema.json': JSON.stringify(schema),
    });
    const set = {
      db: { user: 1, password: 1, port: 1 },
      legacy: 2,
      password: 1,
      gone: null,
      none: {},
      'x-own': 1,
      prob: null,
    };
    expect(unreadOf(files, set)).toEqual(['password', 'prob']);
  });

  it('follows subcharts by their aliases, and what Helm itself reads', () => {
    const dependencies = `dependencies:
  - { name: db, alias: main, condition: "main.enabled, on", import-values: [data, { child: out, parent: in }] }
  - { name: absent }
`;
    const files = withTemplate('{{ .Subcharts.main.Values.byParent }}', {
      'Chart.yaml': metadata('web', dependencies),
      'values.yaml': 'main:\n  inOwnFile: 1\n',
      'charts/db/Chart.yaml': metadata('db'),
      'charts/db/templates/a.yaml': '{{ .Values.host }}',
    });
    const main = { host: 1, enabled: true, byParent: 1, exports: { data: { a: 1 } }, out: { a: 1 }, hots: 1 };
    const set = { main, db: { host: 1 }, absent: { a: 1 }, on: true, global: { a: 1 }, tags: { a: true } };
    expect(unreadOf(files, set)).toEqual(['main.inOwnFile', 'main.hots', 'db']);
  });

  it.each([
    [{ persistance: { size: 1 } }, 'persistence', 'persistence'],
    [{ persistance: { other: 1 } }, 'persistence', undefined],
    [{ replicas: 1 }, 'replicaCount', undefined],
    [{ size: 1 }, 'persistence.size', undefined],
    [{ persistence: { replicaCount: 1 } }, 'replicaCount', undefined],
  ])('suggests a key for %j', (set, meant, renamed) => {
    const [{ help, remedy }] = findingsOf(
      withTemplate('{{ .Values.persistence.size }}{{ .Values.replicaCount }}'),
      set,
    );
    expect([help.split('?')[0], remedy?.to]).toEqual([`Did you mean ${meant}`, renamed]);
  });
});
