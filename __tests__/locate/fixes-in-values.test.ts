import { expect } from 'vitest';
import { chart, template } from '../render/helm/charts.ts';
import { gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

itWithTools('helm')('a value that a template also tests is not put in quotes', async () => {
  const { outcome } = await gate(
    chart('web', {
      'values.yaml': 'flags:\n  debug: false\n  verbose: false\n',
      'templates/a.yaml': template('a', '{{- toYaml .Values.flags | nindent 2 }}'),
      'templates/b.yaml': `{{ if .Values.flags.debug }}\n${template('debug')}{{ end }}`,
    }),
  );
  expect(outcome.diagnostics.map(({ location, fix }) => [location.line, fix?.replacement])).toEqual([
    [2, undefined],
    [3, '"false"'],
  ]);
});
