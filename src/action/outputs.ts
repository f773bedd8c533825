/** The Action's outputs and their descriptions, from which `action.yml` is generated. */
export const OUTPUTS = {
  result: '`pass` or `fail`. It is `fail` too when the gate could not run.',
  errors: 'The number of errors. It is 1 when the gate could not run.',
  warnings: 'The number of warnings.',
  objects: 'The number of Kubernetes objects that were read.',
  changed:
    '`true` if the change alters an object after rendering, or part of it could not be compared; otherwise `false`. Empty when there is no base.',
  'diff-path':
    'The absolute path of a text file with the whole diff of the rendered objects. Empty when there is no base.',
  'report-path': 'The absolute path of the JSON report. Empty when the gate could not run.',
  'bundle-path':
    'The absolute path of the directory that holds the bundle. Empty when the gate could not run, or left out unchanged targets.',
  'bundle-digest':
    '`sha256:` and the hash of the bundle index, which holds the hash of every other file. Empty when `bundle-path` is.',
  'artifact-id': 'The id of the uploaded bundle. Empty when nothing was uploaded.',
};

/** An output that is absent is set to the empty string. */
export type Outputs = { readonly [Name in keyof typeof OUTPUTS]?: string | number };
