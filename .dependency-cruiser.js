/** A folder imports only from the rows above its own. */
const LAYERS = [
  ['model'],
  ['kube'],
  ['yaml', 'cel'],
  ['schema', 'order'],
  ['rules'],
  ['locate'],
  ['verdict', 'bundle', 'format'],
  ['admit'],
  ['change'],
  ['judge'],
  ['trees'],
  ['read'],
  ['fetch'],
  ['render', 'catalog'],
  ['plan'],
  ['run'],
  ['cli', 'action'],
];

const IMPURE = ['trees', 'read', 'fetch', 'render', 'catalog', 'plan', 'run', 'cli', 'action'];

const folders = (names) => `^src/(${names.join('|')})/`;
const layerRules = LAYERS.flatMap((row, index) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-from-above`,
    from: { path: folders([folder]) },
    to: { path: '^src/', pathNot: folders([folder, ...LAYERS.slice(0, index).flat()]) },
  })),
);

const rules = [
  ...layerRules,
  { name: 'no-unlisted-folder', from: { path: '^src/', pathNot: folders(LAYERS.flat()) }, to: {} },
  { name: 'no-cycle', from: { path: '^src/' }, to: { circular: true } },
  { name: 'no-unresolved-import', from: {}, to: { couldNotResolve: true } },
  {
    name: 'core-is-pure',
    from: { path: '^src/', pathNot: folders(IMPURE) },
    to: { dependencyTypes: ['core'] },
  },
  { name: 'only-action-knows-github', from: { pathNot: '^src/action/' }, to: { path: 'node_modules/@actions/' } },
  {
    name: 'rule-families-are-independent',
    from: { path: '^src/rules/([^/]+)/' },
    to: { path: '^src/rules/[^/]+/', pathNot: '^src/rules/($1|checks)/' },
  },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
