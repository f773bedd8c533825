import { byteLength } from '../kube/text.ts';
import type { ApplyPlan } from '../model/apply-plan.ts';
import { count, listOf } from '../model/wording.ts';
import { folded, markdownCode, markdownText, tableHead, tableRow, truncationNote } from './markdown-text.ts';
import { describeWaits, planDiagram } from './mermaid.ts';

/** GitHub loads a frame for each diagram. */
const MOST_DIAGRAMS = 10;

const MOST_STAGE_ROWS = 30;

/** A diagram and a table of stages for each target that has several stages, those with most first. */
export function plansSection(plans: ReadonlyMap<string, ApplyPlan>, room: number): string {
  const worthDrawing = [...plans]
    .filter(([, { stages }]) => stages.length > 1)
    .sort(([, left], [, right]) => right.stages.length - left.stages.length);
  if (worthDrawing.length === 0) return '';
  const blocks = ['An arrow leads from what is applied first to what needs it.\n'];
  let free = room;
  let drawn = 0;
  for (const [target, plan] of worthDrawing.slice(0, MOST_DIAGRAMS)) {
    const block = planBlock(target, plan);
    free -= byteLength(block);
    if (free < 0) break;
    blocks.push(block);
    drawn++;
  }
  const rest = worthDrawing.length - drawn;
  if (rest > 0) blocks.push(`**Not drawn:** ${count(rest, 'more target')}. \`index.json\` has the stages of each.\n`);
  return folded(`The apply order of ${count(worthDrawing.length, 'target')}`, blocks.join('\n'));
}

function planBlock(target: string, plan: ApplyPlan): string {
  const objects = plan.stages.reduce((sum, { resources }) => sum + resources.length, 0);
  return `#### ${markdownCode(target)}: ${count(objects, 'object')} in ${count(plan.stages.length, 'stage')}

\`\`\`mermaid
${planDiagram(plan)}
\`\`\`

${stagesTable(plan)}`;
}

function stagesTable({ stages }: ApplyPlan): string {
  const rows = stages
    .slice(0, MOST_STAGE_ROWS)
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
  return `${tableHead(['Stage', 'Objects', 'Waits for', 'Why it is a stage'])}${rows.join('')}${note}`;
}
