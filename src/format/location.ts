import type { Location } from '../model/outcome.ts';

export function formatLocation({ file, line, column, precision }: Location): string {
  return precision === 'file' ? file : `${file}:${line}:${column}`;
}
