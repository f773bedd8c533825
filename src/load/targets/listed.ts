import type { Finding } from '../../model/finding.ts';
import type { Unchecked } from '../../model/project.ts';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import type { Discoverer, Discovery } from '../discovery.ts';
import type { ManifestFile } from '../manifests/classify.ts';

/** A target that the config file lists outright. Its paths are relative to the working directory. */
export interface TargetDefinition {
  readonly name: string;
  readonly paths: readonly string[];
  readonly exclude?: readonly string[];
}

export function discoverListed(definition: TargetDefinition, discoverer: Discoverer, allowEmpty: boolean): Discovery {
  try {
    const found = discoverer.discover(definition.paths, definition.exclude);
    if (allowEmpty || holdsSomething(found) || found.search.tally.excluded > 0) return found;
    throw new UsageError('its paths hold no Kubernetes manifest');
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`target ${quote(definition.name)}: ${error.message}`) : error;
  }
}

export function holdsSomething({ manifests, packages }: Pick<Discovery, 'manifests' | 'packages'>): boolean {
  return manifests.length > 0 || packages.length > 0;
}

/** Whether the user's paths select a listed target: they lead to one of its files or charts. */
export function isSelected(target: Discovery, selected: Discovery): boolean {
  return (
    target.packages.some((one) => selected.packages.some(({ file }) => file === one.file)) ||
    [...target.search.files].some((file) => selected.search.covers(file))
  );
}

export function unlistedAsUnchecked({ file, resources }: ManifestFile): Unchecked {
  return { subject: file, reason: 'in none of the targets that the config file lists', objects: resources.length };
}

export function notInTarget({ file }: ManifestFile): Finding {
  return {
    rule: 'gate/not-in-target',
    reason: 'notFound',
    message: 'this file is in none of the listed targets, so it was not checked',
    help: "Add it to a target's paths in the config file, or exclude it.",
    at: { file },
  };
}
