import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from './workspace.ts';

// A case is a file or a project's directory in cases/FAMILY/DEFECT/. Each line that gets a finding says so with
// `# expect: RULE REASON`, and any other finding fails. A `# kubernetes-version: 1.29` line sets the release.
// In a directory, `before/` holds the files of the base.
// In a directory, `base/` holds the files as they were before the change, and `head/` as they are after it.
const casesRoot = join(repositoryRoot, '__tests__/rules/cases');
const namesIn = (folder) => readdirSync(join(casesRoot, folder)).sort();

export function rulesWithCases() {
  return namesIn('.').flatMap((family) => namesIn(family).map((defect) => `${family}/${defect}`));
}

export function caseNames(rule) {
  return namesIn(rule);
}

export function readCase(rule, name) {
  const isProject = statSync(join(casesRoot, rule, name)).isDirectory();
  const directory = join(casesRoot, rule, isProject ? name : '.');
  const files = (isProject ? readdirSync(directory, { recursive: true, encoding: 'utf8' }) : [name])
    .filter((file) => statSync(join(directory, file)).isFile())
    .map((file) => ({ file: file.replaceAll('\\', '/'), text: readFileSync(join(directory, file), 'utf8') }));
  return { files, expected: files.flatMap(expectationsIn) };
}

function expectationsIn({ file, text }) {
  return text
    .split('\n')
    .flatMap((line, index) =>
      [...line.matchAll(/# expect: (\S+ \w+)/g)].map(([, finding]) => `${file}:${index + 1} ${finding}`),
    );
}
