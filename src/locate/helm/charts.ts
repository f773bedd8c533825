import { type ParsedTemplate, parseTemplate, type TemplateNode } from '../../kube/go-template/parse.ts';
import { remembered } from '../../model/collections.ts';
import type { HelmRendering } from '../../model/rendering.ts';
import { prefixOf, type SourceFiles } from '../source-files.ts';
import type { WrittenValue } from '../written.ts';
import { childOf, fromJson, mapOf, overlay, type TemplateValue, templateTextOf, type ValueOrigin } from './value.ts';

const CHART_OF_FILE = /^(.*\/|)(?:templates|crds)\//;

/** The templates and values of charts. A chart is named by the prefix of its files' paths. */
export class ChartTemplates {
  readonly files: SourceFiles;
  private readonly templates = new Map<string, ParsedTemplate>();
  private readonly dataFiles = new Map<string, TemplateValue>();
  private readonly templateLists = new Map<string, string[]>();
  private readonly defineTables = new Map<string, ParsedTemplate['defines']>();

  constructor(files: SourceFiles) {
    this.files = files;
  }

  /** The chart or subchart that a template belongs to. */
  ownerOf(file: string): string | undefined {
    for (let rest = file; ; ) {
      const chart = CHART_OF_FILE.exec(rest)?.[1];
      if (chart === undefined || this.files.sources.has(`${chart}Chart.yaml`)) return chart;
      rest = chart;
    }
  }

  isTemplate(file: string): boolean {
    const chart = this.ownerOf(file);
    return chart !== undefined && file.startsWith(`${chart}templates/`);
  }

  template(file: string): ParsedTemplate {
    return remembered(this.templates, file, () => parseTemplate(file, this.files.textOf(file)));
  }

  /** The templates of a chart and of all that it depends on. A later one's `define` wins. */
  templatesOf({ chart, subcharts }: HelmRendering): string[] {
    return remembered(this.templateLists, chart, () => {
      const files = [...this.files.sources.keys()];
      return [...new Set([chart, ...subcharts].map(prefixOf))]
        .reverse()
        .flatMap((member) => files.filter((file) => file.startsWith(`${member}templates/`)));
    });
  }

  define(rendering: HelmRendering, name: string): readonly TemplateNode[] | undefined {
    const table = remembered(this.defineTables, rendering.chart, () => {
      const files = this.templatesOf(rendering).filter((file) => /define|block/.test(this.files.textOf(file)));
      return new Map(files.flatMap((file) => [...this.template(file).defines]));
    });
    return table.get(name);
  }

  /** The value of `.` at the top of a piece's template. */
  rootOf(rendering: HelmRendering): TemplateValue {
    const value = this.data(`${this.ownerOf(rendering.source)}Chart.yaml`);
    const field = (name: string): TemplateValue => fromJson(templateTextOf(childOf(value, name)) ?? '');
    const Chart = mapOf({ Name: field('name'), Version: field('version'), AppVersion: field('appVersion') }, true);
    const Release = mapOf({ Name: fromJson(rendering.release ?? 'release-name') }, true);
    return mapOf({ Values: this.valuesOf(rendering), Chart, Release }, true);
  }

  /** Merges the values as Helm does. Each one keeps the origin of the layer that wins. */
  valuesOf({ chart, within, values, set, inline, printedAs }: HelmRendering): TemplateValue {
    const root = prefixOf(chart);
    const onTop = fromJson(set ?? {}, inline && { file: '', path: [], inline });
    const layers = [...[`${root}values.yaml`, ...values].map((file) => this.data(file)), onTop];
    const steps = printedAs.split('/');
    return within.map(prefixOf).reduce((parent, subchart, depth) => {
      const given = childOf(parent, steps[2 * depth + 2] ?? '');
      const global = childOf(parent, 'global');
      const above = [given, mapOf(global.type === 'map' ? { global } : {})].filter(({ type }) => type === 'map');
      return above.reduce(overlay, this.data(`${subchart}values.yaml`));
    }, layers.reduce(overlay));
  }

  writtenAt({ file, path }: ValueOrigin): WrittenValue | undefined {
    return this.files.documentsOf(file)[0]?.at(...path);
  }

  private data(file: string): TemplateValue {
    const origin = { file, path: [] };
    return remembered(this.dataFiles, file, () => fromJson(this.writtenAt(origin)?.value ?? {}, origin));
  }
}
