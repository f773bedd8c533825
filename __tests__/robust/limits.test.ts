import { expect, it } from 'vitest';
import { NotGenerated } from '../../src/plan/argo-cd/go-values.ts';
import { SetTemplates } from '../../src/plan/argo-cd/set-template.ts';
import { SpecField } from '../../src/plan/spec-field.ts';
import { expansionsIn } from '../../src/read/envsubst.ts';
import { applyEdits, editsFor, supplyOf } from '../../src/read/substitute.ts';
import { chartAt, fetching } from '../fetch/fetching.ts';
import { fileServer } from '../support/source-servers.ts';

const nested = (open, middle, close, times) => open.repeat(times) + middle + close.repeat(times);

it.each([
  ['copies many variables in a loop', '{{$v := 1}}'.repeat(30_000) + nested('{{range $.list}}', '', '{{end}}', 3)],
  ['prints a long constant in a loop', nested('{{range $.list}}', `{{"${'a'.repeat(100_000)}"}}`, '{{end}}', 2)],
  ['nests lists', `{{1${'|list'.repeat(20_000)}}}`],
  ['nests brackets', `{{${nested('(not ', '1', ')', 60)}}}`],
  ['has more arguments than the stack holds', `{{list ${'1 '.repeat(200_000)}}}`],
  ['opens many comments', '{{/*'.repeat(300_000)],
])("an ApplicationSet's template is not evaluated if it %s", (_, template) => {
  const templates = new SetTemplates(new SpecField({ written: { goTemplate: true } }));
  expect(() => templates.fill(template, { list: Array(300).fill(1) })).toThrow(NotGenerated);
});

it.each([
  ['grows tenfold at each level', nested('${A//a/', 'a', '}', 12), 10],
  ['tries a long pattern on a long value', `\${A##${'*a'.repeat(20_000)}}`, 100_000],
])('a substitution that %s stays unknown', (_, text, length) => {
  expect(expansionsIn(text, () => 'a'.repeat(length))).toMatchObject({ all: [{ value: undefined }] });
});

it('a long variable is not filled in without end', () => {
  const text = `\${A}`.repeat(100_000);
  expect(applyEdits(text, editsFor(text, supplyOf({ A: 'a'.repeat(100_000) }))).length).toBeLessThan(2 ** 25);
});

it.each([
  ['index.yaml', `{"entries": [${'{},'.repeat(2_000_001)}{}]}`, 'more than 4000000 values'],
  ['v2/db/manifests/1.0.0', `{"layers": []}${' '.repeat(2 ** 24)}`, 'larger than 16 MiB'],
  ['v2/db/tags/list', JSON.stringify({ tags: Array(100_001).fill('a') }), 'too many tags'],
])('a huge %s is refused', async (path, content, cause) => {
  const { url, host } = await fileServer({ [path]: content });
  const source = chartAt(path.startsWith('v2') ? `oci://${host}` : url, '1.0.0', { isInsecure: true });
  expect(await fetching().open(source)).toMatchObject({ cause: expect.stringContaining(cause) });
});
