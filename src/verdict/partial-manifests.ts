import { likelihoodOf, ownSyncOptionsOf, syncOptionsOf } from '../kube/deploy-methods.ts';
import { type FieldSite, type Finding, isFieldSite, sitesOf } from '../model/finding.ts';
import { isJsonObject } from '../model/json.ts';
import { formatPath, valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { partialManifest } from '../rules/argo-cd/applications.ts';
import { isError, ruleInfo } from '../rules/index.ts';

/** Server-side apply cannot find the stored object, or the stored item of a list, without these. */
const IDENTIFIER =
  /^metadata(?:\.name)?$|(?:[cC]ontainers|env|volumes|webhooks)\[\d+\]\.name$|ports\[\d+\]\.(?:containerPort|port)$|\]\.mountPath$/;
/** These ask for more than a whole object needs, so their findings do not show one to be partial. */
const ASKS_FOR_MORE = /^(?:admission|policy|pod-security|update|gate)\//;

/** Argo CD lays a partial manifest over the stored object, which may have all that the manifest lacks. */
export function excusePartialManifests(findings: readonly Finding[], { targets }: Project): readonly Finding[] {
  const patching = targets.filter(({ deployers }) =>
    deployers.some(({ methods }) => methods[0]?.startsWith('argo-cd')),
  );
  if (patching.length === 0) return findings;
  const notices = new Map<Resource, Finding>();
  for (const finding of findings) {
    const { at, rule, reason } = finding;
    if (!isFieldSite(at) || reason !== 'required' || ASKS_FOR_MORE.test(rule) || notices.has(at.resource)) continue;
    const { resource } = at;
    const holders = targets.filter(({ resources }) => resources.includes(resource));
    const isPatch = holders.length > 0 && holders.every((target) => takesPartial(target, resource));
    const isRefusal = isError(finding) || ruleInfo(rule).isRefusedByWebhook;
    if (!isPatch || !isRefusal || !restsOnAbsence(finding)) continue;
    notices.set(resource, {
      rule: partialManifest.id,
      reason,
      message: `this is only part of an object, with no ${formatPath(at.path)}, so it syncs only if the object exists`,
      help: 'Complete it if Argo CD is to create the object.',
      at: { resource, path: ['kind'] },
    });
  }
  const isExcused = (finding: Finding): boolean =>
    isFieldSite(finding.at) &&
    notices.has(finding.at.resource) &&
    !/^(?:update|gate|argo-cd)\//.test(finding.rule) &&
    restsOnAbsence(finding);
  return [...findings.filter((finding) => !isExcused(finding)), ...notices.values()];
}

function takesPartial({ deployers }: Target, resource: Resource): boolean {
  const own = ownSyncOptionsOf(resource) ?? [];
  return deployers.every((deployer) => {
    const options = [...own, ...(deployer.by ? syncOptionsOf(deployer.by) : [])];
    const { methods } = likelihoodOf({ deployers: [deployer] }, (method) => method === 'argo-cd-server-side', resource);
    return methods.length > 0 && options.includes('Validate=false') && !options.includes('Replace=true');
  });
}

function restsOnAbsence(finding: Finding): boolean {
  const { at, reason, restsOn = [] } = finding;
  if (!isFieldSite(at) || IDENTIFIER.test(formatPath(at.path))) return false;
  const writtenAt = ({ resource, path }: FieldSite): unknown => valueAt(resource.written, path);
  if (reason === 'notFound' || (reason === 'required' && isJsonObject(writtenAt(at)))) return true;
  const sites = [...sitesOf(finding).filter(isFieldSite), ...restsOn];
  return sites.some((site) => site.resource === at.resource && writtenAt(site) === undefined);
}
