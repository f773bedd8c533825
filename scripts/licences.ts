import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
}

const PACKAGE_FOLDER = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

/** The name of the installed package that a file belongs to, if any. */
export function packageOf(file: string): string | undefined {
  return PACKAGE_FOLDER.exec(file)?.[1];
}

/** The licence of every package that one of the bundled files belongs to. */
export async function describeLicences(bundledFiles: readonly string[]): Promise<string> {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const entries = new Set(await Promise.all([...folders].map(describePackage)));
  return [...entries].sort().join(`\n${'-'.repeat(80)}\n\n`);
}

async function describePackage(folder: string): Promise<string> {
  const { name, version, license }: Manifest = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  const body = texts.map((text) => `\n${text.replaceAll('\r\n', '\n').trim()}\n`).join('');
  return `${name} ${version} (${license ?? 'no licence declared'})\n${body}`;
}
