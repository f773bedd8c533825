import { withoutRivalFixes } from '../admit/remedies.ts';
import type { Diagnostic, Fix } from '../model/outcome.ts';
import { compareText } from '../model/wording.ts';

/** One finding, as it bears on a line that others may share. */
export interface Occurrence {
  /** Findings that have one of these in common are the same fault. */
  readonly identities: readonly string[];
  readonly targets: readonly string[];
  readonly isOlder: boolean;
  readonly fix: Fix | undefined;
  /** Called only for the first of a fault. */
  describe(): Diagnostic;
}

interface MergedDiagnostic {
  readonly diagnostic: Diagnostic;
  readonly targets: Set<string>;
  isOlder: boolean;
  fix: Fix | undefined;
}

/** An anchor's fault shows at each alias, and a base's in each overlay, but there is still one line to edit. */
export class DiagnosticList {
  private readonly byIdentity = new Map<string, MergedDiagnostic>();

  add({ identities, targets, isOlder, fix, describe }: Occurrence): void {
    const known = identities.map((identity) => this.byIdentity.get(identity)).find(Boolean);
    const fault = known ?? { diagnostic: describe(), targets: new Set(), isOlder, fix };
    // The edit must suit every object that comes from this line.
    if (fault.fix?.replacement !== fix?.replacement) fault.fix = undefined;
    fault.isOlder &&= isOlder;
    for (const identity of identities) if (!this.byIdentity.has(identity)) this.byIdentity.set(identity, fault);
    for (const target of targets) fault.targets.add(target);
  }

  /** Each in the order of the files' lines. */
  listed(): { diagnostics: Diagnostic[]; older: Diagnostic[] } {
    const all = [...new Set(this.byIdentity.values())];
    return {
      diagnostics: diagnosticsOf(all.filter(({ isOlder }) => !isOlder)),
      older: diagnosticsOf(all.filter(({ isOlder }) => isOlder)),
    };
  }
}

function diagnosticsOf(faults: readonly MergedDiagnostic[]): Diagnostic[] {
  const diagnostics = faults.map(({ diagnostic, targets, fix }) => ({
    ...diagnostic,
    ...(fix && { fix }),
    targets: [...targets].sort(compareText),
  }));
  return withoutRivalFixes(diagnostics.sort(byLocation));
}

function byLocation({ location: left }: Diagnostic, { location: right }: Diagnostic): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}
