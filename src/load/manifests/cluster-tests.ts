import { readdirSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { remembered } from '../../model/maps.ts';
import { STDIN } from '../../model/resource.ts';
import type { Workspace } from '../files/workspace.ts';

const FOR_TESTS = /(?<![a-z])(?:tests?|testing|e2e|chainsaw|kuttl)(?![a-z])/i;
const NAMED_AFTER_TOOL = /(?<![a-z])(?:tests?|testing|e2e)(?![a-z]).*(?<![a-z])(?:chainsaw|kuttl)(?![a-z])/i;
const SIGN_OF_CASE = /^(?:chainsaw-test|\d+-assert.*)\.ya?ml$/;

export const PART_OF_TEST = 'part of a Chainsaw or KUTTL test';

/**
 * Chainsaw and KUTTL match pieces of objects against a cluster, send others as patches, and expect some to be refused.
 * Only a directory for tests is taken for theirs, so that a test beside an application does not hide the application.
 */
export class ClusterTests {
  private readonly workspace: Workspace;
  private readonly byDirectory = new Map<string, boolean>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  claims(file: string): boolean {
    return file !== STDIN && this.isInTest(dirname(this.workspace.pathOf(file)));
  }

  private isInTest(directory: string): boolean {
    return remembered(this.byDirectory, directory, () => {
      const path = relative(this.workspace.boundaryOf(directory), directory);
      if (!FOR_TESTS.test(path)) return false;
      return NAMED_AFTER_TOOL.test(path) || holdsCase(directory) || this.isInTest(dirname(directory));
    });
  }
}

function holdsCase(directory: string): boolean {
  try {
    return readdirSync(directory).some((name) => SIGN_OF_CASE.test(name));
  } catch {
    return false;
  }
}
