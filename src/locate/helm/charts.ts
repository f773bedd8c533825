import { remembered } from '../../model/collections.ts';
import type { Json } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { HelmRendering } from '../../model/rendering.ts';
import type { Sources, Span } from '../../model/resource.ts';
import { type Position, positionsIn } from '../../yaml/positions.ts';
import { readDocuments } from '../../yaml/read.ts';
import { prefixOf } from '../source-file.ts';
import { type ParsedTemplate, parseTemplate, type TemplateNode } from './template.ts';
import {
  childOf,
  fromJson,
  mapOf,
  overlay,
  rangeItemsOf,
  type TemplateValue,
  templateTextOf,
  type ValueOrigin,
} from './value.ts';

interface DataFile {
  readonly value: TemplateValue;
  readonly document: Span;
  find?: (path: Path) => Position;
}

const CHART_OF_FILE = /^(.*\/|)(?:templates|crds)\//;

/** The files of charts, each parsed once. A chart is named by what its files' paths start with. */
export class ChartTemplates {
  private readonly sources: Sources;
  private readonly templates = new Map<string, ParsedTemplate>();
  private readonly dataFiles = new Map<string, DataFile>();
  private readonly families = new Map<string, Map<string, string[]>>();
  private readonly templateLists = new Map<string, string[]>();
  private readonly defineTables = new Map<string, ParsedTemplate['defines']>();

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

  template(file: string): ParsedTemplate {
    return remembered(this.templates, file, () => parseTemplate(file, this.text(file)));
  }

  /** The templates of a chart and of all that it depends on. A later one's `define` wins. */
  templatesOf({ chart }: HelmRendering): string[] {
    return remembered(this.templateLists, chart, () => {
      const files = [...this.sources.keys()].filter((file) => this.isTemplate(file));
      return [...this.family(prefixOf(chart)).keys()]
        .reverse()
        .flatMap((member) => files.filter((file) => file.startsWith(`${member}templates/`)));
    });
  }

  define(rendering: HelmRendering, name: string): readonly TemplateNode[] | undefined {
    const table = remembered(this.defineTables, rendering.chart, () => {
      const files = this.templatesOf(rendering).filter((file) => /define|block/.test(this.text(file)));
      return new Map(files.flatMap((file) => [...this.template(file).defines]));
    });
    return table.get(name);
  }

  /** The dot of a piece's template. */
  rootOf(rendering: HelmRendering): TemplateValue {
    const { value } = this.data(`${this.ownerOf(rendering.source)}Chart.yaml`);
    const field = (name: string): TemplateValue => fromJson(templateTextOf(childOf(value, name)) ?? '');
    const Chart = mapOf({ Name: field('name'), Version: field('version'), AppVersion: field('appVersion') }, true);
    const Release = mapOf({ Name: fromJson(rendering.release ?? 'release-name') }, true);
    return mapOf({ Values: this.valuesOf(rendering), Chart, Release }, true);
  }

  /** Each value has the line that wins. */
  private valuesOf({ chart, source, values, set, inline, printedAs }: HelmRendering): TemplateValue {
    const root = prefixOf(chart);
    const onTop = fromJson(set ?? {}, inline && { file: '', path: [], inline });
    const layers = [...[`${root}values.yaml`, ...values].map((file) => this.data(file).value), onTop];
    const subcharts = this.family(root).get(this.ownerOf(source) ?? root) ?? [];
    const steps = printedAs.split('/');
    return subcharts.reduce((parent, subchart, depth) => {
      const given = childOf(parent, steps[2 * depth + 2] ?? '');
      const global = childOf(parent, 'global');
      const above = [given, mapOf(global.type === 'map' ? { global } : {})].filter(({ type }) => type === 'map');
      return above.reduce(overlay, this.data(`${subchart}values.yaml`).value);
    }, layers.reduce(overlay));
  }

  positionOf({ file, path }: ValueOrigin): Position {
    const data = this.data(file);
    data.find ??= positionsIn(this.text(file), data.document);
    return data.find(path);
  }

  /** A chart and its subcharts, parents first, each with the subcharts that lead down to it. */
  private family(root: string): Map<string, string[]> {
    return remembered(this.families, root, () => {
      const members = new Map<string, string[]>([[root, []]]);
      const all = [...this.sources.keys()].flatMap((file) => /^(.*\/)Chart\.yaml$/.exec(file)?.[1] ?? []);
      for (const [parent, line] of members) {
        const inside = all.filter((chart) => chart.replace(/charts\/[^/]+\/$/, '') === parent);
        for (const chart of [...inside, ...this.linkedFrom(parent)]) {
          if (!members.has(chart)) members.set(chart, [...line, chart]);
        }
      }
      return members;
    });
  }

  private linkedFrom(chart: string): string[] {
    const lists = ['Chart', 'requirements'].map((name) =>
      childOf(this.data(`${chart}${name}.yaml`).value, 'dependencies'),
    );
    return lists
      .flatMap((list) => rangeItemsOf(list) ?? [])
      .flatMap(([, entry]) => /^file:\/\/(.*)/.exec(templateTextOf(childOf(entry, 'repository')) ?? '')?.[1] ?? [])
      .map((path) => prefixOf(chart + path));
  }

  private data(file: string): DataFile {
    return remembered(this.dataFiles, file, () => {
      const [first] = readDocuments(file, this.text(file));
      const data: Json = first?.value ?? {};
      return { value: fromJson(data, { file, path: [] }), document: first?.span ?? { start: 0, end: 0 } };
    });
  }
}
