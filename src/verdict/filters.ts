import type { Finding } from '../model/finding.ts';
import type { Project } from '../model/project.ts';
import { type MemberScope, settleAcrossTargets } from './across-targets.ts';
import { settleAlternativeDefinitions, settleAlternatives } from './alternatives.ts';
import {
  lowerBorrowedSources,
  lowerGuessedGaps,
  lowerUnknownValues,
  withoutUpstreamWarnings,
  withUpstreamHelp,
} from './charts.ts';
import {
  explainNulls,
  explainStrayDashes,
  withoutConsequences,
  withoutInvalidUpdates,
  withoutMisspeltFields,
  withoutRestatements,
} from './consequences.ts';
import { settleByDeployers, settleUpdates, withoutRepeatedNulls } from './deployers.ts';
import { withRefusedDuplicates } from './duplicates.ts';
import { softenDoubtfulUpdates, softenJobsRunOnce, withoutUncertainFields } from './exemptions.ts';
import { settleByLimitRanges } from './limit-defaults.ts';
import {
  lowerUndeployed,
  markIgnored,
  markOlder,
  mergeSameLine,
  withChosenLevels,
  withoutIgnored,
  withoutOtherShards,
  withoutUnlocatableRelated,
} from './lines.ts';
import { oncePerMissingSource } from './missing-sources.ts';
import { settleByMonitoringSetup } from './monitoring.ts';
import { withNullEntriesTried } from './null-entries.ts';
import { lowerBundleInputs } from './operator-bundles.ts';
import { settleByOperatorWebhooks } from './operator-webhooks.ts';
import { excusePartialManifests } from './partial-manifests.ts';
import { withoutRivalFixes, withSafeRemedies } from './remedies.ts';
import { foldRepeatedWarnings } from './repeated-warnings.ts';
import type { ClustersScope, LineScope, ObjectScope, PlacedFinding, TargetScope, UpdateScope } from './scopes.ts';
import { inSourceTerms, withoutSecretKeys } from './secrets.ts';
import { withValuesTried } from './trials.ts';
import { excuseInObject, excuseInTarget, lowerEnabledApis, lowerPatchableFields } from './unknowns.ts';
import { withoutValuesPassedOn, withoutValuesReadElsewhere } from './unread-values.ts';

// Every filter that a finding passes between a rule and a report is in this file, in the order in which they run.
// A finding passes the list of the step that made it, if that has one, then PROJECT_FILTERS, UNPLACED_FILTERS and
// LINE_FILTERS.

type FindingFilter<Scope, Item = Finding> = (items: readonly Item[], scope: Scope) => readonly Item[];

/** For decoding and validating one object. Later steps of admission ask whether it is valid, so these cannot wait. */
export const OBJECT_FILTERS: readonly FindingFilter<ObjectScope>[] = [
  explainNulls, // The rules saw a zero where the user wrote null.
  explainStrayDashes, // One dash too many cuts a list's item in two.
  withValuesTried, // Notes which findings rest on an unknown boolean or integer, for excuseInObject.
  withoutConsequences, // One fault gives one finding.
  excuseInObject, // A value that is only known at deployment proves nothing.
  withSafeRemedies, // Only the findings that are left can compete for a key.
  withNullEntriesTried, // Notes which errors rest on a null that some deployers drop, for settleByDeployers.
];

/** For the same findings, once the clusters are known. Policies ask which objects are valid, so these cannot wait. */
export const PLACED_OBJECT_FILTERS: readonly FindingFilter<ClustersScope>[] = [
  settleByLimitRanges, // A bare Pod gets its defaults before it is validated.
  settleByOperatorWebhooks, // Only the cluster's files show whether the webhook is there.
  settleByMonitoringSetup, // After that, since the webhook refuses even what another engine would take.
];

/** For the update of one object. */
export const UPDATE_FILTERS: readonly FindingFilter<UpdateScope>[] = [
  withoutUncertainFields, // A random or unknown value may not change at all.
  settleUpdates, // A deployer may recreate the object, or take what another refuses.
  softenDoubtfulUpdates, // The cluster may not hold what the base says.
];

/** For the rules that judge a cluster. TARGET_FILTERS come after. */
export const CLUSTER_FILTERS: readonly FindingFilter<MemberScope>[] = [
  settleAcrossTargets, // Another target proves nothing unless it is sure to reach the cluster.
  settleAlternatives, // Nor does a plain file that is for another environment, or only a sample.
];

/** For the rules that judge one target's objects together. */
export const TARGET_FILTERS: readonly FindingFilter<TargetScope>[] = [
  excuseInTarget, // As excuseInObject, for values in any of the objects.
  withRefusedDuplicates, // A second definition is an update, which the server may refuse.
  settleAlternativeDefinitions, // Samples and releases that lie side by side are applied one at a time.
];

/** For all findings of a project. What is left is compared with the base's findings. */
export const PROJECT_FILTERS: readonly FindingFilter<Project>[] = [
  withoutInvalidUpdates, // A field that is invalid anyway needs no word on its update.
  softenJobsRunOnce, // Only the whole repository shows that others deploy the rest.
  excusePartialManifests, // The stored object has what such a manifest leaves out.
  settleByDeployers, // What only some deployers refuse is an error, a warning or nothing.
  withoutRepeatedNulls, // After that, since a finding that it drops hides no other.
  withoutUnlocatableRelated, // Some CRDs and policies have no line to point to.
  lowerEnabledApis, // The repository shows the API server's flags.
  lowerPatchableFields, // A parent that was not rendered may add what a Flux object lacks.
  inSourceTerms, // Last, since it changes the paths and objects that the others compare.
];

/** For findings that have their age. Finding a line is costly, so what needs none to be dropped goes here. */
export const UNPLACED_FILTERS: readonly FindingFilter<Project>[] = [
  withoutValuesPassedOn, // A parent chart may give the same values to hundreds of Applications.
];

/** For findings that have their lines. The user's choices count only here, so the base is judged without them. */
export const LINE_FILTERS: readonly FindingFilter<LineScope, PlacedFinding>[] = [
  markOlder, // What the base has too does not block. First, since a copy of a finding is not known to be older.
  withoutValuesReadElsewhere, // One line may give a value to several charts, or hold an anchor.
  markIgnored, // Before levels, so that turning a rule off does not make its comments unused.
  withChosenLevels, // Drops the findings of rules that are off.
  withoutUpstreamWarnings, // Only the author of a download could mend them.
  withUpstreamHelp, // The help must name something that the user can edit.
  lowerUndeployed, // What reaches no cluster does not block.
  lowerGuessedGaps, // A guessed set of values may be only part of those that are deployed.
  lowerBundleInputs, // A generator finishes these before anything is applied.
  lowerUnknownValues, // A Secret may give a chart the values that it lacks here.
  lowerBorrowedSources, // The release may be left over, or get another version where it is deployed.
  withoutOtherShards, // Each shard reports on its own targets.
  withoutIgnored, // Counts only what would have been reported.
  oncePerMissingSource, // After levels and ignores, so that a silenced finding hides no other.
  withoutMisspeltFields, // After levels and ignores: only a misspelling that fails the run may hide a finding.
  withoutRestatements, // After levels and ignores too: a rename by one letter is both a removal and a near name.
  mergeSameLine, // Aliases and overlays repeat a fault, but there is one line to edit.
  foldRepeatedWarnings, // What many lines do is a habit, or shows that a guessed schema or deployer is wrong.
  withoutRivalFixes, // Two different edits of the same text cannot both be made.
  withoutSecretKeys, // Last, since it changes the paths and messages that the others compare.
];

export function applyFilters<Scope, Item>(
  filters: readonly FindingFilter<Scope, Item>[],
  items: readonly Item[],
  scope: Scope,
): readonly Item[] {
  return filters.reduce((left, filter) => filter(left, scope), items);
}
