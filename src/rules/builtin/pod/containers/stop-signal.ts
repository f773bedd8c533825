import type { PodSpec } from '../../../../kube/generated/core-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkEnum } from '../../../checks/strings.ts';

const NAMED_SIGNALS = `ABRT ALRM BUS CHLD CLD CONT FPE HUP ILL INT IO IOT KILL PIPE POLL PROF PWR QUIT RTMAX RTMIN SEGV
STKFLT STOP SYS TERM TRAP TSTP TTIN TTOU URG USR1 USR2 VTALRM WINCH XCPU XFSZ`.split(/\s/);

const numbered = (prefix: string, last: number): string[] =>
  Array.from({ length: last }, (_, index) => `${prefix}${index + 1}`);

const SIGNALS: ReadonlyMap<string | undefined, readonly string[]> = new Map([
  ['linux', [...NAMED_SIGNALS, ...numbered('RTMIN+', 15), ...numbered('RTMAX-', 14)].map((name) => `SIG${name}`)],
  ['windows', ['SIGKILL', 'SIGTERM']],
]);

export function checkStopSignal(signal: Field<string>, spec: Field<PodSpec>, context: Context): void {
  if (!signal.isSet) return;
  const allowed = SIGNALS.get(spec.value?.os?.name);
  if (allowed) checkEnum(signal, allowed, context);
  else if (!spec.value?.os)
    context.report.forbidden(signal, "stopSignal needs the Pod's operating system", "Set os.name in the Pod's spec.");
}
