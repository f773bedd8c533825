import { posix, win32 } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderNamer } from '../../src/bundle/bundle.ts';
import { programPaths } from '../../src/render/programs.ts';
import { directoriesOn, isInside } from '../../src/trees/paths.ts';

describe('on Windows', () => {
  it.each([
    ['D:\\a\\shop\\k8s', 'D:\\a\\shop', true],
    ['d:\\a\\shop', 'D:\\a\\shop', true],
    ['D:\\a', 'd:\\', true],
    ['D:\\a\\shopping', 'D:\\a\\shop', false],
    ['C:\\a\\shop\\k8s', 'D:\\a\\shop', false],
  ])('whether %s is inside %s is %s', (path, directory, expected) => {
    expect(isInside(path, directory, win32)).toBe(expected);
  });

  it.each([
    ['k8s/web/a.yaml', ['k8s/web', 'k8s', '.']],
    ['../k8s/a.yaml', ['../k8s', '..']],
    ['C:/crds/a.yaml', ['C:/crds', 'C:/']],
    ['//server/share/crds/a.yaml', ['//server/share/crds', '//server/share/']],
  ])('%s lies in %j', (file, expected) => {
    expect(directoriesOn(win32, file)).toEqual(expected);
  });

  it('a program is an .exe in an absolute entry of PATH, which may be in quotes', () => {
    expect(programPaths('helm', '"C:\\Program Files\\Helm";.;bin;D:bin;;D:\\tools\\', win32)).toEqual([
      'C:\\Program Files\\Helm\\helm.exe',
      'D:\\tools\\helm.exe',
    ]);
    expect(programPaths('helm', '/usr/bin:bin', posix)).toEqual(['/usr/bin/helm']);
  });

  it("a bundle's folders have no reserved name, and differ in more than case or the form of an accent", () => {
    const folders = ['NUL', 'com¹', 'aux.prod', 'C:/k8s.', 'Caf\u00e9', 'cafe\u0301'].map(folderNamer());
    expect(folders).toEqual(['_NUL', '_com¹', '_aux.prod', 'C-k8s', 'Caf\u00e9', 'caf\u00e9-2']);
  });
});

it.each(['設', '𠮷', 'a-'])("a bundle's folder for a long name of %s fits a file system", (letters) => {
  const folder = folderNamer()(`${letters.repeat(200)}x`);
  expect(Buffer.byteLength(folder)).toBeLessThan(250);
  expect(folder).toMatch(/^\p{L}[\p{L}-]+$/u);
});
