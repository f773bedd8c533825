import { type Context, reportBy } from '../../model/rule.ts';

/** A context whose messages say from which release of an operator, such as `cert-manager 1.19`, they hold. */
export function refusedSince(release: string, { report, minor }: Context): Context {
  return {
    minor,
    report: reportBy((reason) => (field, message, ...rest) => {
      report[reason](field, `${message}, in ${release} and later`, ...rest);
    }),
  };
}
