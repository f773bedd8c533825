import { expect, it } from 'vitest';
import { chart, describeWithHelms, namesIn, template } from './charts.ts';

describeWithHelms("a node_modules among a chart's templates", (check) => {
  it('is rendered, as Helm renders it', async () => {
    const outcome = await check(chart('web', { 'templates/node_modules/b.yaml': template('b') }));
    expect(namesIn(outcome)).toEqual(['b', 'web']);
  });
});
