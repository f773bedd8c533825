import type { Json } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { HelmRendering } from '../../model/rendering.ts';
import type { Sources, Span } from '../../model/resource.ts';
import { type Position, positionsIn } from '../../yaml/positions.ts';
import { readDocuments } from '../../yaml/read.ts';
import { parseTemplate, type Template, type TemplateNode } from './template.ts';
import { childOf, childrenOf, fromJson, mapOf, overlay, textOf, type Value, type ValueOrigin } from './value.ts';

interface DataFile {
  readonly value: Value;
  readonly document: Span;
  find?: (path: Path) => Position;
}

const EMPTY = mapOf({});
const CHART_OF_FILE = /^(.*\/|)(?:templates|crds)\//;

/** The files of charts, each parsed once. A chart is named by what its files' paths start with. */
export class Charts {
  private readonly sources: Sources;
  private readonly templates = new Map<string, Template>();
  private readonly dataFiles = new Map<string, DataFile>();
  private readonly templateLists = new Map<string, string[]>();
  private readonly defineTables = new Map<string, Template['defines']>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  text(file: string): string {
    return this.sources.get(file) ?? '';
  }

  /** The chart or subchart that a template belongs to. */
  ownerOf(file: string): string | undefined {
    for (let rest = file; ; ) {
      const chart = CHART_OF_FILE.exec(rest)?.[1];
      if (chart === undefined || this.sources.has(`${chart}Chart.yaml`)) return chart;
      rest = chart;
    }
  }

  isTemplate(file: string): boolean {
    const chart = this.ownerOf(file);
    return chart !== undefined && file.startsWith(`${chart}templates/`);
  }

  template(file: string): Template {
    return remembered(this.templates, file, () => parseTemplate(file, this.text(file)));
  }

  /** The templates of a chart and of all that it depends on. A later one's `define` wins. */
  templatesOf({ chart }: HelmRendering): string[] {
    return remembered(this.templateLists, chart, () => {
      const files = [...this.sources.keys()].filter((file) => this.isTemplate(file));
      return this.family(prefixOf(chart))
        .reverse()
        .flatMap((member) => files.filter((file) => file.startsWith(`${member.chart}templates/`)));
    });
  }

  define(rendering: HelmRendering, name: string): readonly TemplateNode[] | undefined {
    const table = remembered(this.defineTables, rendering.chart, () => {
      const files = this.templatesOf(rendering).filter((file) => /define|block/.test(this.text(file)));
      return new Map(files.flatMap((file) => [...this.template(file).defines]));
    });
    return table.get(name);
  }

  /** The `.Values` of a piece's template, each with the line that wins. */
  valuesOf({ chart, source, values, set }: HelmRendering): Value {
    const root = prefixOf(chart);
    const layers = [...[`${root}values.yaml`, ...values].map((file) => this.data(file).value), fromJson(set ?? {})];
    const owner = this.ownerOf(source);
    const line = this.family(root).find((member) => member.chart === owner)?.line ?? [];
    return line.reduce((parent, { chart: subchart, key }) => {
      const given = [childOf(parent, key), mapOf({ global: overlay(EMPTY, childOf(parent, 'global')) })];
      const maps = given.filter((layer) => layer.type === 'map' && layer.entries.get('global')?.type !== 'scalar');
      return maps.reduce(overlay, this.data(`${subchart}values.yaml`).value);
    }, layers.reduce(overlay));
  }

  positionOf({ file, path }: ValueOrigin): Position {
    const data = this.data(file);
    data.find ??= positionsIn(this.text(file), data.document);
    return data.find(path);
  }

  /** A chart and its subcharts, parents first, each with the keys that lead to its values. */
  private family(root: string): { chart: string; line: { chart: string; key: string }[] }[] {
    const members = new Map([[root, [] as { chart: string; key: string }[]]]);
    const all = [...this.sources.keys()].flatMap((file) => /^(.*\/)Chart\.yaml$/.exec(file)?.[1] ?? []);
    for (const [parent, line] of members) {
      const listed = childrenOf(childOf(this.data(`${parent}Chart.yaml`).value, 'dependencies')) ?? [];
      const field = (entry: Value, name: string): string => textOf(childOf(entry, name)) ?? '';
      const linked = listed.flatMap(([, entry]) => /^file:\/\/(.*)/.exec(field(entry, 'repository'))?.[1] ?? []);
      const inside = all.filter(
        (chart) => chart.startsWith(parent) && /^charts\/[^/]+\/$/.test(chart.slice(parent.length)),
      );
      for (const chart of [...inside, ...linked.map((path) => prefixOf(parent + path))]) {
        if (members.has(chart)) continue;
        const name = field(this.data(`${chart}Chart.yaml`).value, 'name');
        const entry = listed.find(([, other]) => field(other, 'name') === name)?.[1];
        members.set(chart, [...line, { chart, key: (entry && field(entry, 'alias')) || name }]);
      }
    }
    return [...members].map(([chart, line]) => ({ chart, line }));
  }

  private data(file: string): DataFile {
    return remembered(this.dataFiles, file, () => {
      const [first] = readDocuments(file, this.text(file));
      const data: Json = first?.value ?? {};
      return { value: fromJson(data, { file, path: [] }), document: first?.span ?? { start: 0, end: 0 } };
    });
  }
}

/** `a/b/` for `a/./b`, and nothing for `.`. */
function prefixOf(directory: string): string {
  const steps: string[] = [];
  for (const step of directory.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && (step !== '' || (steps.length === 0 && directory.startsWith('/')))) steps.push(step);
  }
  return steps.map((step) => `${step}/`).join('');
}

export function remembered<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
