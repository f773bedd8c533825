import { type ParsedTemplate, parseTemplate } from '../../../kube/go-template/parse.ts';
import { append, remembered } from '../../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, objectOrEmpty, scalarText } from '../../../model/json.ts';
import { type ChartScope, type ChartTree, valueIn } from '../chart.ts';
import { type Collection, ReadKey, UNKNOWN } from './flow.ts';
import { type TemplateBody, TemplateWalk } from './walk.ts';

/** Alertmanager's templates have a `.Values` too, after a field such as `.SortedPairs`. */
const VALUES_PATH = /(?<!\.(?:SortedPairs|\w*Labels|\w*Annotations))[."]Values\b"?((?:\.\w+)*)/g;
const BY_KEY = /\b(?:get|index|hasKey) +\$?\.Values +"([\w-]+)"/g;
const INCLUDED = /\b(?:include|template)\s+["`]([^"`]+)/g;
const DEFINE = /\{\{-?\s*(?:define|block)\s+["`]([^"`]+)/;
/** No chart hands these to `tpl`, and they often show templates. */
const NEVER_FILLED = /^(?:templates\/|ci\/|values\.(?:yaml|schema\.json)$|Chart\.)|\.md(?:\.gotmpl)?$|_test\.ya?ml$/i;

/** What a chart and its subcharts may read of their values, whatever those are. */
export class ChartReads {
  readonly top: ReadKey = new ReadKey();
  /** Parents come first. A subchart with several aliases is here once for each. */
  readonly scopes: ChartScope[] = [];
  private readonly named = new Map<string, TemplateBody[]>();
  private readonly walk = new TemplateWalk(this.named);
  private readonly parsed = new Map<string, ParsedTemplate>();
  private readonly templates: { body: TemplateBody; context: Collection }[] = [];
  private defineTexts: Map<string, string[]> | undefined;

  constructor(tree: ChartTree) {
    this.addChart({ chart: tree, keys: [] });
    try {
      this.walk.run(this.templates);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.top.isWhole = true;
    }
    const texts = [...this.parsed.keys()];
    const readsFiles = texts.some((text) => text.includes('Files')) && texts.some((text) => /\btpl\b/.test(text));
    const inCharts = tree.members().flatMap((chart) => {
      const prefix = chart.at('Chart.yaml')?.path.slice(0, -'Chart.yaml'.length) ?? '';
      const files = chart.files.filter(({ path }) => {
        const own = path.slice(prefix.length);
        return readsFiles && chart.at(own) && !NEVER_FILLED.test(own);
      });
      return [valueIn(chart.at('values.yaml'), []) ?? null, ...files.map(({ bytes }) => bytes.toString())];
    });
    this.markInTexts([...inCharts, ...this.walk.innerTemplates], this.top);
  }

  /** Marks what the templates among some values ask for. Any of the charts may be the one that fills them in. */
  markInTexts(values: Json, top: ReadKey): void {
    const texts = new Set(templatesIn(values));
    for (const text of texts) {
      const actions = text.split('{{').slice(1);
      const code = actions.map((action) => (/^-?\s*\/\*/.test(action) ? '' : action.split('}}', 1)[0])).join('\n');
      const paths = [
        ...Array.from(code.matchAll(BY_KEY), ([, key = '']) => [key]),
        ...Array.from(code.replace(BY_KEY, '').matchAll(VALUES_PATH), ([, path = '']) => path.split('.').slice(1)),
      ];
      for (const path of paths) for (const { keys } of this.scopes) top.below([...keys, ...path]).isWhole = true;
      for (const [, name = ''] of code.matchAll(INCLUDED)) for (const one of this.textsOfDefine(name)) texts.add(one);
    }
  }

  private textsOfDefine(name: string): readonly string[] {
    if (!this.defineTexts) {
      this.defineTexts = new Map();
      for (const text of this.parsed.keys())
        for (const part of text.split(/(?=\{\{-?\s*define\s)/))
          append(this.defineTexts, DEFINE.exec(part)?.[1] ?? '', part);
    }
    return this.defineTexts.get(name) ?? [];
  }

  /** Gives the chart's `.`. */
  private addChart(scope: ChartScope): Collection {
    const { chart, keys } = scope;
    const { walk } = this;
    this.scopes.push(scope);
    const values = this.top.below(keys);
    values.isTop = true;
    values.child('global').isWhole = true;
    const subcharts = walk.make();
    const basePath = [...keys, 'templates'].join('/');
    const withUnknown = (name: string, key: string, text: string, others: readonly string[]) =>
      [name, [walk.make([[key, [text]], ...others.map((other) => [other, UNKNOWN] as const)])]] as const;
    const context = walk.make([
      ['Values', [values]],
      ['Subcharts', [subcharts]],
      withUnknown('Template', 'BasePath', basePath, ['Name']),
      ...['Chart', 'Release', 'Capabilities', 'Files'].map((name) => [name, UNKNOWN] as const),
    ]);

    const prefix = `${chart.at('Chart.yaml')?.path.slice(0, -'Chart.yaml'.length) ?? ''}templates/`;
    const files = chart.files.filter(({ path }) => path.startsWith(prefix));
    for (const { path, bytes } of files) {
      const { body } = remembered(this.parsed, bytes.toString(), (text) => {
        const template = parseTemplate(path, text);
        for (const [name, defined] of template.defines) append(this.named, name, defined);
        return template;
      });
      append(this.named, `${basePath}/${path.slice(prefix.length)}`, body);
      if (!/\/_[^/]*$/.test(path)) this.templates.push({ body, context });
    }
    // A chart with nothing to render only carries values or files, for some other reader.
    if (files.length === 0 && chart.subcharts.length === 0) values.isWhole = true;

    const listed = chart.dependencies();
    const unlisted = chart.subcharts
      .map((one) => one.metadata('name'))
      .filter((name) => !listed.some((one) => one.name === name));
    for (const called of new Set([...listed.map(({ alias, name }) => alias || name), ...unlisted])) {
      const subchart = chart.subchart(called);
      if (subchart) subcharts.entries.set(called, [this.addChart({ chart: subchart, keys: [...keys, called] })]);
      else values.child(called).isWhole = true;
    }
    if (listed.length > 0) for (const key of [this.top, values]) key.child('tags').isWhole = true;
    for (const { file, index, alias, name } of listed)
      for (const path of pathsThatHelmReads(valueIn(file, ['dependencies', index]), alias || name))
        values.below(path.trim().split('.').filter(Boolean)).isWhole = true;
    return context;
  }
}

/** Those of a dependency's `condition` and `import-values`. */
function pathsThatHelmReads(dependency: Json | undefined, called: string): string[] {
  const { condition, 'import-values': imports } = objectOrEmpty(dependency);
  const imported = (isJsonArray(imports) ? imports : []).map((one) =>
    isJsonObject(one) ? `${called}.${scalarText(one.child)}` : `${called}.exports.${scalarText(one)}`,
  );
  return [...scalarText(condition).split(','), ...imported].filter((path) => path.trim() !== '');
}

function templatesIn(value: Json): string[] {
  if (typeof value === 'string') return value.includes('{{') ? [value] : [];
  if (isJsonArray(value)) return value.flatMap(templatesIn);
  return isJsonObject(value) ? Object.entries(value).flat().flatMap(templatesIn) : [];
}
