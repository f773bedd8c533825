import type { AdmissionSettings } from '../admit/chain.ts';
import { Locator } from '../locate/locator.ts';
import type { Finding } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Comparison, FailOn, MissingBase } from '../model/outcome.ts';
import type { Project, Unchecked } from '../model/project.ts';
import { Ignores } from '../verdict/ignores.ts';
import type { LineScope } from '../verdict/scopes.ts';

export interface JudgeSettings
  extends AdmissionSettings,
    Pick<Comparison, 'scope' | 'trust'>,
    Pick<LineScope, 'levels'> {
  readonly failOn: FailOn;
}

/** What admission found, with what the base says of it. */
export interface Assessment {
  readonly project: Project;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  /** Before the user's severities and ignore comments. */
  readonly findings: readonly Finding[];
  /** A download that the verdict depends on, and that may work on the next try. */
  readonly outage?: Finding;
  readonly unchecked: readonly Unchecked[];
  readonly byCatalogue: number;
  readonly older: ReadonlySet<Finding>;
  readonly olderCommentFaults?: (faults: readonly Finding[]) => ReadonlySet<Finding>;
  readonly change?: Comparison | MissingBase;
}

export type LineReaders = Pick<LineScope, 'locator' | 'ignores'>;

export function lineReadersOf(project: Project): LineReaders {
  const locator = new Locator(project);
  return { locator, ignores: new Ignores(project, locator) };
}

export function transientOutageIn(findings: readonly Finding[]): Finding | undefined {
  return findings.find(({ outage }) => outage === 'transient');
}
