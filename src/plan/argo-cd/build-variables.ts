import type { KnownObject } from '../deploying-object.ts';
import type { SpecField } from '../spec-field.ts';

/** Fills in the variables of a Helm parameter, a values file's path, an image, a label or an annotation. */
export type BuildVariables = (text: string) => string;

/** As in a shell, a digit or a sign after the dollar is a whole name. */
const VARIABLE = /\$(?:\{(\w+)\}|([\d*#$@!?-]|\w+))/g;
/** Only a sync knows these. KUBE_VERSION is not among them, since only a plugin gets it. */
const OF_SYNC = /^ARGOCD_APP_REVISION(?:_SHORT(?:_8)?)?$/;

export function buildVariablesOf({ resource, spec }: KnownObject, source: SpecField): BuildVariables {
  const known = new Map([
    ['$', '$'],
    ['ARGOCD_APP_NAME', resource.id.name],
    ['ARGOCD_APP_NAMESPACE', spec.at('destination', 'namespace').text],
    ['ARGOCD_APP_PROJECT_NAME', spec.at('project').text ?? 'default'],
    ['ARGOCD_APP_SOURCE_PATH', source.at('path').text],
    ['ARGOCD_APP_SOURCE_REPO_URL', source.at('repoURL').text],
    ['ARGOCD_APP_SOURCE_TARGET_REVISION', source.at('targetRevision').text],
  ]);
  return (text) =>
    text.replace(VARIABLE, (_, braced: string | undefined, bare: string) => {
      const name = braced ?? bare;
      // Argo CD empties a variable that it does not know. One in braces may be filled in before Argo CD sees it.
      const stays = OF_SYNC.test(name) || (braced !== undefined && !name.startsWith('ARGOCD_'));
      return stays ? `\${${name}}` : (known.get(name) ?? '');
    });
}
