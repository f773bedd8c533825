import { mkdir, rm, writeFile } from 'node:fs/promises';
import { RELEASES } from './cluster/releases.ts';
import { mergeSurveys } from './schemas/merge.ts';
import { printTables } from './schemas/print-tables.ts';
import { printTypes } from './schemas/print-types.ts';
import { type Survey, surveyRelease } from './schemas/survey.ts';

const DIRECTORY = new URL('../src/kube/generated/', import.meta.url);
const HEADER = '// Generated from real API servers by `npm run generate:schemas`. Do not edit.\n\n';

const surveys: Survey[] = [];
for (const release of RELEASES) {
  console.log(`Asking Kubernetes ${release}`);
  surveys.push(await surveyRelease(release));
}
const tables = mergeSurveys(surveys);
const files = [...printTables(tables), ...printTypes(tables)];

// An API version that no release serves any more must lose its file.
await rm(DIRECTORY, { recursive: true, force: true });
await mkdir(DIRECTORY, { recursive: true });
for (const [name, source] of files) await writeFile(new URL(name, DIRECTORY), HEADER + source);
console.log(`Wrote ${tables.kinds.size} kinds and ${tables.types.size} types`);
