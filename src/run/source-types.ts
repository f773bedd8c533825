import { isUrl, isWebUrl, shownSource } from '../load/schemas/address.ts';
import { DEFAULT_LOCATION, directoryOf, templateFault } from '../load/schemas/template.ts';
import type { Setting } from './options-setting.ts';
import { textList, type ValueType } from './options-types.ts';

const entries = textList(0);

/** Files, directories, globs and URLs. */
export const pathsOrUrls: ValueType<readonly string[]> = {
  ...entries,
  read: (setting) => entries.read(setting).map((entry) => readSource(entry, setting)),
};

/** kubeconform's templates, as paths or URLs. */
export const schemaTemplates: ValueType<readonly string[]> = {
  ...entries,
  read: (setting) => entries.read(setting).map((entry) => readTemplate(entry, setting)),
};

function readTemplate(entry: string, setting: Setting): string {
  const fault = templateFault(entry);
  if (fault) setting.reject(`${setting.label}: ${shownSource(entry)} ${fault}`);
  return entry === DEFAULT_LOCATION ? entry : readSource(entry, setting, directoryOf);
}

function readSource(entry: string, setting: Setting, start?: (path: string) => string): string {
  if (entry === '-') setting.reject(`${setting.label} cannot be read from standard input; name a file`);
  if (!isUrl(entry)) return setting.pathToRead(entry, start);
  if (!isWebUrl(entry)) setting.reject(`${setting.label}: ${shownSource(entry)} is not a valid http or https URL`);
  return entry;
}
