import { dirname, join, relative, resolve } from 'node:path';
import { remembered } from '../model/collections.ts';
import { isJsonArray } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { STDIN } from '../model/resource.ts';
import { lineage } from '../trees/paths.ts';
import type { FileTree } from '../trees/tree.ts';

const FOR_TESTS = /(?<![a-z])(?:tests?|testing|e2e|chainsaw|kuttl)(?![a-z])/i;
/** An environment is often called `test`, `testing` or `e2e`, and never one of these. */
const ONLY_FOR_TESTS = /(?<![a-z])(?:tests|chainsaw|kuttl|test\/e2e)(?![a-z])/i;
const NAMED_AFTER_TOOL = /(?<![a-z])(?:tests?|testing|e2e)(?![a-z]).*(?<![a-z])(?:chainsaw|kuttl)(?![a-z])/i;

const TEST_OR_STEP = /^(?:chainsaw-test|\d+-.*)\.ya?ml$/;
const ASSERT_STEP = /^\d+-assert(?:\.gotmpl)?\.ya?ml$/;
/** KUTTL takes the word up to the next dash for the step's role. An application's file can have such a name too. */
const DESCRIBED_ASSERT_STEP = /^\d+-assert-[^.]+(?:\.gotmpl)?\.ya?ml$/;
const TOOL_OBJECT = /^apiVersion: *["']?(?:kuttl\.dev|chainsaw\.kyverno\.io)\/|^kind: *["']?Test(?:Step|Assert)\b/m;
const EXPECTED_STATUS = /^status:\s*\n +\S/m;
const KUTTL_SUITE = 'kuttl-test.yaml';

export const PART_OF_TEST = 'part of a Chainsaw or KUTTL test';

/**
 * Chainsaw and KUTTL match pieces of objects against a cluster, send others as patches, and expect some to be refused.
 * Only a directory for tests is taken for theirs, so that a test beside an application does not hide the application.
 */
export function clusterTestMatcher(tree: FileTree): (file: string) => boolean {
  const byDirectory = new Map<string, boolean>();
  const suites = new Map<string, readonly string[]>();
  const testDirsOf = (directory: string): readonly string[] =>
    remembered(suites, directory, () => {
      const listed = valueAt(tree.documentsOf(join(directory, KUTTL_SUITE))[0]?.value ?? null, ['testDirs']);
      return isJsonArray(listed) ? listed.map((one) => resolve(directory, String(one))) : [];
    });
  // KUTTL runs each directory right below one of a suite's `testDirs`.
  const isInSuite = (directory: string, parent: string = dirname(directory)): boolean =>
    lineage(parent, tree.boundaryOf(directory)).some((above) => testDirsOf(above).includes(parent));
  const holdsCase = (directory: string, path: string): boolean => {
    const steps = tree.entriesIn(directory).flatMap(({ name }) => (TEST_OR_STEP.test(name) ? name : []));
    if (steps.length === 0) return false;
    if (steps.some((name) => ASSERT_STEP.test(name)) || isInSuite(directory)) return true;
    return steps.some((name) => {
      const text = tree.peek(join(directory, name)) ?? '';
      if (TOOL_OBJECT.test(text)) return true;
      return DESCRIBED_ASSERT_STEP.test(name) && (ONLY_FOR_TESTS.test(path) || EXPECTED_STATUS.test(text));
    });
  };
  const isInTest = (directory: string): boolean =>
    remembered(byDirectory, directory, () => {
      const path = relative(tree.boundaryOf(directory), directory).replaceAll('\\', '/');
      if (!FOR_TESTS.test(path)) return false;
      return NAMED_AFTER_TOOL.test(path) || holdsCase(directory, path) || isInTest(dirname(directory));
    });
  return (file) => file !== STDIN && isInTest(dirname(tree.pathOf(file)));
}
