import { byteLength } from '../kube/text.ts';
import type { Plan } from '../model/plan.ts';
import { count, listOf } from '../model/wording.ts';
import { htmlText, markdownCode, markdownText, tableHead, tableRow, truncationNote } from './markdown-text.ts';
import { describeWaits, planDiagram } from './plan-diagram.ts';

/** GitHub loads a frame for each diagram. */
const MOST_DIAGRAMS = 10;
const MOST_ROWS = 30;

/** A diagram and a table of stages for each target that has an order to show, those with most stages first. */
export function plansSection(plans: ReadonlyMap<string, Plan>, room: number): string {
  const worthDrawing = [...plans]
    .filter(([, { stages, dependencies }]) => stages.length > 1 || dependencies.length > 0)
    .sort(([, left], [, right]) => right.stages.length - left.stages.length);
  if (worthDrawing.length === 0) return '';
  const blocks = ['### Apply order\n', 'An arrow leads from what is applied first to what needs it.\n'];
  let free = room;
  let drawn = 0;
  for (const [target, plan] of worthDrawing.slice(0, MOST_DIAGRAMS)) {
    const block = planBlock(target, plan, drawn === 0);
    free -= byteLength(block);
    if (free < 0) break;
    blocks.push(block);
    drawn++;
  }
  const rest = worthDrawing.length - drawn;
  if (rest > 0) blocks.push(`**Not drawn:** ${count(rest, 'more target')}. \`index.json\` has the stages of each.\n`);
  return blocks.join('\n');
}

function planBlock(target: string, plan: Plan, isOpen: boolean): string {
  const objects = plan.stages.reduce((sum, { resources }) => sum + resources.length, 0);
  return `<details${isOpen ? ' open' : ''}><summary><code>${htmlText(target)}</code>: ${count(objects, 'object')} in ${count(plan.stages.length, 'stage')}</summary>

\`\`\`mermaid
${planDiagram(plan)}
\`\`\`

${stagesTable(plan)}</details>
`;
}

function stagesTable({ stages }: Plan): string {
  if (stages.length < 2) return '';
  const rows = stages
    .slice(0, MOST_ROWS)
    .map(({ name, resources, waits, reason }, place) =>
      tableRow([
        `${place + 1} ${markdownCode(name)}`,
        String(resources.length),
        listOf(describeWaits(waits), 'and'),
        markdownText(reason),
      ]),
    );
  const rest = stages.length - rows.length;
  const note = rest > 0 ? truncationNote(rest) : '';
  return `${tableHead(['Stage', 'Objects', 'Waits for', 'Why it is a stage'])}${rows.join('')}${note}\n`;
}
