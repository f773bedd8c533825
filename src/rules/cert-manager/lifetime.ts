import { cronSchedule } from '../../kube/cron.ts';
import { goDuration, parseDuration } from '../../kube/duration.ts';
import type { CertificateSpec, Renewal } from '../../kube/ecosystems/cert-manager/certificate.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkAtMostOne, checkOnlyWith } from '../checks/choices.ts';
import { named, shown } from '../checks/describe.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkFormat, checkRequiredEnum, checkRequiredFormat } from '../checks/strings.ts';
import { checkTimeZone } from '../checks/time-zone.ts';
import { unlessEmpty } from './fields.ts';

const MINUTE = 60_000_000_000n;
const SHORTEST_DURATION = 60n * MINUTE;
const SHORTEST_RENEW_BEFORE = 5n * MINUTE;
const DEFAULT_DURATION = '2160h';

export function checkLifetime(spec: Field<CertificateSpec>, context: Context): void {
  const { report } = context;
  const [duration, renewBefore] = [spec.at('duration'), spec.at('renewBefore')];
  checkFormat(duration, goDuration, context);
  checkFormat(renewBefore, goDuration, context);
  const whole = parseDuration(duration.value ?? DEFAULT_DURATION);
  const last = parseDuration(renewBefore.value ?? '');
  if (whole !== undefined && whole < SHORTEST_DURATION)
    report.invalid(duration, `${named(duration)} is less than an hour`, 'Set it to "1h" or more.');
  if (last === undefined) return;
  if (last < SHORTEST_RENEW_BEFORE)
    report.invalid(renewBefore, `${named(renewBefore)} is less than five minutes`, 'Set it to "5m" or more.');
  if (whole === undefined || last < whole) return;
  const limit = duration.isSet ? shown(duration) : `"${DEFAULT_DURATION}" by default`;
  report.invalid(
    renewBefore.restingOn(duration),
    `${named(renewBefore)} is not less than duration, which is ${limit}`,
    'Shorten it, or remove it to renew after two thirds of the duration.',
  );
}

export function checkNewerLifetime(spec: Field<CertificateSpec>, context: Context): void {
  checkPercentage(spec, context);
  checkRenewal(spec.at('renewal'), refusedSince('cert-manager 1.21', context));
}

function checkPercentage(spec: Field<CertificateSpec>, context: Context): void {
  const [duration, percentage] = [spec.at('duration'), spec.at('renewBeforePercentage')];
  const since = refusedSince('cert-manager 1.16', context);
  checkAtMostOne([spec.at('renewBefore'), percentage], since);
  // Without a duration, the webhook does not look at the percentage.
  const whole = parseDuration(duration.value ?? '');
  if (percentage.value === undefined || whole === undefined || whole < SHORTEST_DURATION) return;
  // The webhook weighs the share that passes before the renewal.
  const product = whole * BigInt(100 - percentage.value);
  const isInRange = (hundredfold: bigint): boolean =>
    hundredfold / 100n >= SHORTEST_RENEW_BEFORE && hundredfold / 100n < whole;
  if (!isInRange(product)) {
    const fault = percentage.value > 0 ? `leaves less than five minutes of ${named(duration)}` : 'is less than 1';
    since.report.invalid(percentage, `${named(percentage)} ${fault}`, 'Use a share such as 33.');
  } else if (!isInRange(BigInt.asIntN(64, product))) {
    const message = `${named(percentage)} of ${named(duration)} overflows, and is refused, in releases of cert-manager before 1.21`;
    context.report.invalid(percentage, message, 'Use renewBefore instead.');
  }
}

function checkRenewal(renewal: Field<Renewal>, context: Context): void {
  if (!renewal.isSet) return;
  const [policy, windows] = [renewal.at('policy'), renewal.at('windows')];
  checkRequiredEnum(policy, ['RenewBefore', 'Disabled'], context);
  if (policy.value === 'Disabled' && windows.value?.length) checkOnlyWith(windows, policy, ['RenewBefore'], context);
  for (const window of windows.items()) {
    const cron = window.at('cron');
    checkRequiredFormat(cron.with(cron.value?.replace(/^(?:CRON_)?TZ=\S*\s+/, '')), cronSchedule, context);
    checkRequiredFormat(window.at('windowDuration'), goDuration, context);
    if (window.value?.timezone !== 'Local') checkTimeZone(unlessEmpty(window.at('timezone')), context);
  }
}
