import { expect, it } from 'vitest';
import { chart, describeWithHelms, metadata, template } from './charts.ts';

const secret = (action) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\nstringData:\n  url: ${action}\n`;
const VALUES = 'database:\n  url: mysql://shop:hunter22@db/%zz\n  phrase: opensesame\n  engine: postgres\n';

describeWithHelms("Helm's message about a chart that can print a Secret", (check) => {
  const messageOf = async (files) => {
    const { diagnostics } = await check(chart('web', { 'values.yaml': VALUES, ...files }));
    expect(JSON.stringify(diagnostics)).not.toMatch(/hunter22|opensesame|b3BlbnNlc2FtZQ/);
    return diagnostics.map(({ message }) => message).join();
  };

  it.each([
    ['{{ fail (print "bad address " .Values.database.url) }}', 'bad address ***'],
    ['{{ urlParse .Values.database.url }}', 'at urlParse .Values.database.url'],
    ['{{ fail (print "weak: " (b64enc .Values.database.phrase)) }}', 'weak: ***'],
    ['{{ fail (print "user " (first (splitList "@" .Values.database.url))) }}', 'user mysql://shop:***'],
    ['{{ fail (print "postgres needs more than " .Values.database.phrase) }}', 'postgres needs more than ***'],
  ])('shows no value, whatever its key: %s', async (action, words) => {
    expect(await messageOf({ 'templates/a.yaml': secret(action) })).toContain(words);
  });

  it("shows none where the Secret is a subchart's, and a helper fails", async () => {
    const message = await messageOf({
      'templates/NOTES.txt': '{{ include "check" . }}',
      'templates/_checks.tpl': '{{ define "check" }}{{ fail (print "bad " .Values.database.phrase) }}{{ end }}',
      'charts/db/Chart.yaml': metadata('db'),
      'charts/db/templates/a.yaml': secret('a'),
    });
    expect(message).toContain('bad ***');
  });

  it('differs from that about a chart without one, which shows the value', async () => {
    const failing = template('a', 'key: {{ fail (print "no engine " .Values.database.engine) }}');
    expect(await messageOf({ 'templates/a.yaml': failing })).toContain('no engine postgres');
  });
});
