import { KEEP_ZERO_SHARES } from '../../../kube/defaults/flow-control.ts';
import type {
  ExemptPriorityLevelConfiguration,
  LimitedPriorityLevelConfiguration,
  PriorityLevelConfiguration,
  QueuingConfiguration,
} from '../../../kube/generated/flowcontrol-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast, checkRange } from '../../checks/numbers.ts';
import { kind } from '../../selectors.ts';
import { checkMandatorySpec, MANDATORY_LEVELS } from './mandatory.ts';
import { checkVariant } from './variants.ts';

const MOST_QUEUES = 10_000_000;
/** A hand of queues is dealt from one hash. */
const HASH_BITS = 60;
const ZERO_SHARES_SINCE = 30;

export const invalidPriorityLevel: Rule<PriorityLevelConfiguration> = defineRule<PriorityLevelConfiguration>({
  id: 'builtin/invalid-priority-level',
  severity: 'error',
  summary: 'A PriorityLevelConfiguration that the API server would refuse.',
  details: `Only the level named \`exempt\` has the type \`Exempt\`, and \`catch-all\` is built in and cannot be changed. A \`Limited\` level
either rejects or queues what is over its limit. The more queues it has, the smaller its \`handSize\` must be.`,
  upstream: 'kubernetes: pkg/apis/flowcontrol/validation, ValidatePriorityLevelConfiguration',
  on: kind(
    'flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration',
    'flowcontrol.apiserver.k8s.io/v1beta3/PriorityLevelConfiguration',
  ),
  check(level, context): void {
    const spec = level.at('spec');
    const type = spec.at('type');
    const limited = spec.at('limited');
    const exempt = spec.at('exempt');
    checkExemptName(type.restingOn(level.at('metadata').at('name')), context);
    checkVariant(type, { Limited: { field: limited }, Exempt: { field: exempt, isOptional: true } }, context);
    if (type.value === 'Exempt') checkShares(exempt, context);
    if (type.value === 'Limited' && limited.isSet) checkLimited(limited, context);
    checkMandatorySpec(spec, MANDATORY_LEVELS, context);
    checkZeroSharesAnnotation(level, context);
  },
});

function checkExemptName(type: Field<string>, { report }: Context): void {
  const isNamedExempt = type.resource.id.name === 'exempt';
  if (type.value === 'Exempt' && !isNamedExempt) {
    report.invalid(type, 'only the level named "exempt" can have the type "Exempt"', 'Set type to "Limited".');
  }
  if (type.value === 'Limited' && isNamedExempt) {
    report.invalid(type, 'the level named "exempt" cannot have the type "Limited"', 'Give this level another name.');
  }
}

function checkShares(settings: Field<ExemptPriorityLevelConfiguration>, context: Context): void {
  checkAtLeast(settings.at('nominalConcurrencyShares'), 0, context);
  checkRange(settings.at('lendablePercent'), 0, 100, context);
}

function checkLimited(limited: Field<LimitedPriorityLevelConfiguration>, context: Context): void {
  checkShares(limited, context);
  const shares = limited.at('nominalConcurrencyShares');
  if (shares.value === 0 && context.minor < ZERO_SHARES_SINCE) {
    const help = `Set it to 1 or more, or use Kubernetes 1.${ZERO_SHARES_SINCE} or later.`;
    context.report.invalid(shares, `${shares.label} cannot be 0 in 1.${context.minor}`, help);
  }
  checkAtLeast(limited.at('borrowingLimitPercent'), 0, context);
  const response = limited.at('limitResponse');
  const queuing = response.at('queuing');
  checkVariant(response.at('type'), { Queue: { field: queuing }, Reject: null }, context);
  if (response.value?.type === 'Queue') checkQueuing(queuing, context);
}

function checkQueuing(queuing: Field<QueuingConfiguration>, context: Context): void {
  const queues = queuing.at('queues');
  const hand = queuing.at('handSize');
  checkAtLeast(queuing.at('queueLengthLimit'), 1, context);
  checkRange(queues, 1, MOST_QUEUES, context);
  checkAtLeast(hand, 1, context);
  if (!queues.value || !hand.value || queues.value < 0) return;
  const largestHand = Math.min(queues.value, Math.floor(HASH_BITS / Math.log2(queues.value)));
  if (hand.value <= largestHand) return;
  const described = (field: Field<number>): string => `${field.isWritten ? '' : 'the default '}${named(field)}`;
  const [at, other] = hand.isWritten ? [hand, queues] : [queues, hand];
  context.report.invalid(
    at,
    `${described(hand)} is too large for ${described(queues)}`,
    `Set handSize to at most ${largestHand}.`,
    { field: other, message: `the ${other.label}` },
  );
}

function checkZeroSharesAnnotation(level: Field<PriorityLevelConfiguration>, { report }: Context): void {
  const annotation = level.at('metadata').at('annotations').at(KEEP_ZERO_SHARES);
  if (!annotation.isSet || !level.resource.id.apiVersion.endsWith('/v1')) return;
  const help = 'Remove it: in v1, zero shares stay zero.';
  report.forbidden(annotation.asKey(), `the annotation ${KEEP_ZERO_SHARES} is for v1beta3 only`, help);
}
