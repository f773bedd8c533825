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
export class ClusterTests {
  private readonly tree: FileTree;
  private readonly byDirectory = new Map<string, boolean>();
  private readonly suites = new Map<string, readonly string[]>();

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  claims(file: string): boolean {
    return file !== STDIN && this.isInTest(dirname(this.tree.pathOf(file)));
  }

  private isInTest(directory: string): boolean {
    return remembered(this.byDirectory, directory, () => {
      const path = relative(this.tree.boundaryOf(directory), directory).replaceAll('\\', '/');
      if (!FOR_TESTS.test(path)) return false;
      return NAMED_AFTER_TOOL.test(path) || this.holdsCase(directory, path) || this.isInTest(dirname(directory));
    });
  }

  private holdsCase(directory: string, path: string): boolean {
    const steps = this.tree.entriesIn(directory).flatMap(({ name }) => (TEST_OR_STEP.test(name) ? name : []));
    if (steps.length === 0) return false;
    if (steps.some((name) => ASSERT_STEP.test(name)) || this.isInSuite(directory)) return true;
    return steps.some((name) => {
      const text = this.tree.peek(join(directory, name)) ?? '';
      if (TOOL_OBJECT.test(text)) return true;
      return DESCRIBED_ASSERT_STEP.test(name) && (ONLY_FOR_TESTS.test(path) || EXPECTED_STATUS.test(text));
    });
  }

  /** KUTTL runs each directory right below one of a suite's `testDirs`. */
  private isInSuite(directory: string): boolean {
    const parent = dirname(directory);
    return lineage(parent, this.tree.boundaryOf(directory)).some((above) => this.testDirsOf(above).includes(parent));
  }

  private testDirsOf(directory: string): readonly string[] {
    return remembered(this.suites, directory, () => {
      const [suite] = this.tree.documentsOf(join(directory, KUTTL_SUITE));
      const listed = valueAt(suite?.value ?? null, ['testDirs']);
      return isJsonArray(listed) ? listed.map((one) => resolve(directory, String(one))) : [];
    });
  }
}
