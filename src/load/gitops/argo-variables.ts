import { Setting } from './setting.ts';

const BUILD_VARIABLE = /\$(?:\{(ARGOCD_\w+)\}|(ARGOCD_\w+))/g;

/** Fills in an Application's build environment. What only a sync knows, such as the revision, stays as a placeholder. */
export function withBuildVariables(text: string, { resource }: Pick<Setting, 'resource'>): string {
  const known = new Map([
    ['ARGOCD_APP_NAME', resource.id.name],
    ['ARGOCD_APP_NAMESPACE', new Setting(resource).at('spec', 'destination', 'namespace').text],
  ]);
  return text.replace(BUILD_VARIABLE, (_, braced, bare) => known.get(braced ?? bare) ?? `\${${braced ?? bare}}`);
}
