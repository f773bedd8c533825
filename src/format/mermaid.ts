import type { ApplyPlan, Dependency, Stage, Wait } from '../model/apply-plan.ts';
import type { Resource } from '../model/resource.ts';
import { count, listOf } from '../model/wording.ts';
import { withControlsAsSpaces } from './escape.ts';
import { type KindGroup, linksBetween, longestChain, stageGraph } from './stage-graph.ts';

/** Mermaid draws no diagram over 50,000 characters or 500 arrows. The caps on stages and arrows keep to the second. */
const MOST_CHARACTERS = 45_000;
const MOST_STAGES = 8;
const MOST_KINDS_IN_BOX = 8;
const MOST_ROLES = 2;
/** The page scales a diagram down to its own width, so a longer chain runs downwards. */
const MOST_COLUMNS = 4;
const ROLE_WIDTH = 12;
const LONGEST_LINE = 44;
const SPACING =
  '%%{init: {"flowchart": {"nodeSpacing": 16, "rankSpacing": 24, "padding": 8, "subGraphTitleMargin": {"top": 4, "bottom": 8}}}}%%';

const WAITED_FOR: Readonly<Record<Wait['until'], readonly [noun: string, goal: string]>> = {
  served: ['CRD', 'to be served'],
  'rolled-out': ['workload', 'to roll out'],
  complete: ['Job', 'to complete'],
  available: ['APIService', 'to be available'],
};

/** Draws the stages from top to bottom, and within each its kinds. */
export function planDiagram(plan: ApplyPlan): string {
  for (let stages = MOST_STAGES; ; stages--) {
    const diagram = firstStages(plan, stages).join('\n');
    if (diagram.length <= MOST_CHARACTERS) return diagram;
  }
}

/** `2 CRDs to be served`, for each sort of wait. */
export function describeWaits(waits: readonly Wait[]): string[] {
  return Object.entries(WAITED_FOR).flatMap(([until, [noun, goal]]) => {
    const amount = waits.filter((wait) => wait.until === until).length;
    return amount > 0 ? [`${count(amount, noun)} ${goal}`] : [];
  });
}

function firstStages(plan: ApplyPlan, amount: number): string[] {
  const stages = plan.stages.slice(0, amount);
  const places = new Map(stages.flatMap(({ resources }, place) => resources.map((each) => [each, place] as const)));
  const placeOf = (resource: Resource): number => places.get(resource) ?? -1;
  const drawn = plan.dependencies.filter(({ first, next }) => places.has(first) && places.has(next));
  const links = linksBetween(drawn, placeOf);

  const lines = [SPACING, 'flowchart TB'];
  for (const [place, stage] of stages.entries()) {
    const within = drawn.filter(({ first, next }) => placeOf(first) === place && placeOf(next) === place);
    lines.push(...stageLines(stage, place, within));
    if (place === 0) continue;
    const needed = links.filter(({ to }) => to === place).map(({ from }) => String(from + 1));
    const label = describeWaits(stage.waits).map((wait) => `<b>wait for ${wait}</b>`);
    // Arrows that pass a stage would push it aside and shrink the whole.
    if (needed.length > 0) label.push(`needs stage${needed.length > 1 ? 's' : ''} ${listOf(needed.sort(), 'and')}`);
    lines.push(`  s${place - 1} ==>${arrowLabel(label)} s${place}`);
  }
  const rest = plan.stages.length - stages.length;
  if (rest > 0) lines.push(`  ${amount > 0 ? `s${amount - 1} ==> ` : ''}rest(["${count(rest, 'more stage')}"])`);
  return lines;
}

/** No arrow leaves a stage from one of its boxes, or Mermaid would ignore its direction. */
function stageLines(stage: Stage, place: number, dependencies: readonly Dependency[]): string[] {
  const { boxes, arrows, isCut } = stageGraph(stage, dependencies);
  const id = `s${place}`;
  return [
    `  subgraph ${id}["<b>Stage ${place + 1}</b> ${mermaidText(stage.name)}"]`,
    `    direction ${longestChain(arrows) > MOST_COLUMNS ? 'TB' : 'LR'}`,
    ...boxes.map((groups, box) => `    ${id}b${box}(${mermaidLabel(boxLines(groups))})`),
    ...arrows.map(({ from, to, roles }) => `    ${id}b${from} -->${arrowLabel(roleLines(roles))} ${id}b${to}`),
    ...(isCut ? [`    ${id}cut(["<i>rarer arrows not shown</i>"])`] : []),
    '  end',
  ];
}

function boxLines(groups: readonly KindGroup[]): string[] {
  const shown = groups.length > MOST_KINDS_IN_BOX ? groups.slice(0, MOST_KINDS_IN_BOX - 1) : groups;
  const lines = shown.map(
    ({ kind, resources }) => `<b>${mermaidText(kind)}</b>${resources.length > 1 ? `#160;×${resources.length}` : ''}`,
  );
  if (shown.length < groups.length) return [...lines, `and ${count(groups.length - shown.length, 'more kind')}`];
  const [only, second] = groups.flatMap(({ resources }) => resources.slice(0, 2));
  return only?.id.name && !second ? [...lines, mermaidText(only.id.name)] : lines;
}

function roleLines(roles: Iterable<string>): string[] {
  const all = [...roles];
  const rest = all.splice(all.length > MOST_ROLES + 1 ? MOST_ROLES : all.length);
  return [
    ...(all.length === 1 ? all.flatMap(wrapped) : all).map(mermaidText),
    ...(rest.length > 0 ? [`and ${rest.length} more`] : []),
  ];
}

function wrapped(role: string): string[] {
  const space = role.length > ROLE_WIDTH ? role.indexOf(' ', role.length / 3) : -1;
  return space < 0 ? [role] : [role.slice(0, space), role.slice(space + 1)];
}

function arrowLabel(lines: readonly string[]): string {
  return lines.length > 0 ? `|${mermaidLabel(lines)}|` : '';
}

/**
 * One line of a quoted Mermaid label that shows as that very text, cut short if long. Mermaid reads labels as Markdown
 * and HTML, and finds `direction TB` even inside quotes, so all that could mean something becomes a character code.
 * It finds `$$` formulas and `fa:fa-` icons after decoding those, so a space of no width parts them.
 */
export function mermaidText(text: string): string {
  const characters = [...text.slice(0, 4 * LONGEST_LINE).toWellFormed()];
  const clipped = characters.length > LONGEST_LINE ? [...characters.slice(0, LONGEST_LINE - 1), '…'] : characters;
  return withControlsAsSpaces(clipped.join(''))
    .replace(/\$(?=\$)|:(?=fa-)/g, '$&\u200b')
    .replace(/[^a-z\d ,./×…-]|^[^a-z\d]|(?<=^\d+|www)\.|(?<=direction) /giu, (each) => `#${each.codePointAt(0)};`);
}

/** The lines must have been through `mermaidText`. Mermaid refuses an empty label. */
function mermaidLabel(lines: readonly string[]): string {
  return `"${lines.join('<br>') || ' '}"`;
}
