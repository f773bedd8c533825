/** The type of each PEM block that has both of its markers: `CERTIFICATE`. What stands between them is not read. */
export function pemTypesIn(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const ends = new Set(lines.filter((line) => line.startsWith('-----END ')));
  return lines.flatMap((line) => {
    const type = /^-----BEGIN (.*)-----$/.exec(line)?.[1];
    return type !== undefined && ends.has(`-----END ${type}-----`) ? [type] : [];
  });
}
