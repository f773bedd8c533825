import type { Commands, Pipeline, TemplateTerm } from '../../kube/go-template/parse.ts';
import { TEMPLATE_FUNCTIONS } from './functions.ts';
import { childOf, fromJson, type TemplateValue, templateTextOf, UNKNOWN } from './value.ts';

const CHANGES_ITS_MAP = /^(?:set|unset|merge|mergeOverwrite|mustMerge|mustMergeOverwrite)$/;

/** The dot and the variables inside one branch of a template. */
export class TemplateScope {
  private readonly variables: Map<string, TemplateValue>;
  private readonly outer: TemplateScope | undefined;
  /** Whether the branch is rendered, given that the one around it is. */
  private readonly isTaken: boolean | undefined;

  constructor(dot: TemplateValue, outer?: TemplateScope, isTaken?: boolean) {
    this.variables = new Map([['.', dot]]);
    if (!outer) this.variables.set('$', dot);
    this.outer = outer;
    this.isTaken = isTaken;
  }

  get(name: string): TemplateValue {
    return this.variables.get(name) ?? this.outer?.get(name) ?? UNKNOWN;
  }

  bind({ variables, isAssignment }: Pipeline, values: readonly TemplateValue[]): void {
    variables.forEach((name, index) => {
      const value = values.at(index - variables.length) ?? UNKNOWN;
      if (isAssignment) this.assign(name, value);
      else this.variables.set(name, value);
    });
  }

  evaluate(commands: Commands): TemplateValue {
    let piped: TemplateValue[] = [];
    for (const [head, ...terms] of commands) {
      const args = [...terms.map((term) => this.valueOf(term, [])), ...piped];
      piped = [head ? this.valueOf(head, args) : UNKNOWN];
      const [first] = terms;
      if (head?.type === 'function' && CHANGES_ITS_MAP.test(head.name) && first?.type === 'field') {
        if (typeof first.of === 'string' && /^\$\w/.test(first.of)) this.assign(first.of, UNKNOWN);
      }
    }
    return piped[0] ?? UNKNOWN;
  }

  private assign(name: string, value: TemplateValue): void {
    if (this.variables.has(name)) this.variables.set(name, value);
    else if (this.isTaken !== false) this.outer?.assign(name, this.isTaken ? value : UNKNOWN);
  }

  private valueOf(term: TemplateTerm, args: TemplateValue[]): TemplateValue {
    if (term.type === 'constant') return fromJson(term.data);
    if (term.type === 'function') return TEMPLATE_FUNCTIONS.get(term.name)?.(...args) ?? UNKNOWN;
    if (term.names.slice(-2).join('.') === 'Files.Get') return { type: 'file', name: templateTextOf(args[0]) ?? '' };
    return term.names.reduce(childOf, typeof term.of === 'string' ? this.get(term.of) : this.evaluate(term.of));
  }
}
