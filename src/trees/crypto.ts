/** Loading it takes a twentieth of a small run, which does not need it. */
export function nodeCrypto(): typeof import('node:crypto') {
  return process.getBuiltinModule('node:crypto');
}
