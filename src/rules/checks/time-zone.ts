import { isTimeZone, nearestTimeZone } from '../../kube/time-zones.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { named } from './describe.ts';

export function checkTimeZone(zone: Field<string>, { report }: Context): void {
  if (zone.value === undefined || isTimeZone(zone.value)) return;
  const meant = nearestTimeZone(zone.value);
  report.invalid(
    zone,
    zone.value ? `${named(zone)} is not in the IANA time zone database` : `${zone.label} must not be empty`,
    meant
      ? `Did you mean ${quote(meant)}?`
      : `Use a name such as "Europe/Paris" or "Etc/UTC", or remove ${zone.label}.`,
  );
}
