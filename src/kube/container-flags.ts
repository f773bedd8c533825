import type { Container } from './generated/core-v1.ts';

/** The long flags that a container's program gets. A value follows `=`, or is the next argument. The last one counts. */
export function flagsOf({ command = [], args = [] }: Partial<Container> = {}): ReadonlyMap<string, string> {
  const words = [...command, ...args];
  return new Map(
    words.flatMap((word, index) => {
      const [, name, text = words[index + 1] ?? ''] = /^--([\w-]+)(?:=(.*))?$/s.exec(word) ?? [];
      return name ? [[name, text] as const] : [];
    }),
  );
}
