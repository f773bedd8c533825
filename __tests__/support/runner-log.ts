const ANNOTATIONS = ['error', 'warning', 'notice'];
const COMMANDS = new Set([
  ...ANNOTATIONS,
  ...['add-mask', 'add-matcher', 'add-path', 'debug', 'echo', 'endgroup', 'group'],
  ...['remove-matcher', 'save-state', 'set-env', 'set-output', 'stop-commands'],
]);
const CAP = 10;
const LONGEST_MESSAGE = 4096;

/** The runner takes a command in either syntax: the first after any white space, the second anywhere in a line. */
const SYNTAXES = [
  {
    pattern: /^[\s\u0085]*::(?<name>[\w-]+)(?: (?<properties>.*?))?::(?<data>.*)$/s,
    separator: ',',
    propertyEscapes: /%(0D|0A|3A|2C|25)/g,
    dataEscapes: /%(0D|0A|25)/g,
  },
  {
    pattern: /##\[(?<name>[\w-]+)(?: (?<properties>[^\]]*))?\](?<data>.*)$/s,
    separator: ';',
    propertyEscapes: /%(3B|0D|0A|5D|25)/g,
    dataEscapes: /%(3B|0D|0A|5D|25)/g,
  },
];

/** What GitHub's runner makes of a step's output: plain lines, commands, and the annotations within its caps. */
export function readLog(output) {
  const seen = { lines: [], commands: [], annotations: [], dropped: [] };
  let resumeAt: string | undefined;
  for (const line of output.split(/\r\n|\r|\n/)) {
    const command = resumeAt === undefined && parseCommand(line);
    if (!command) {
      if (line.trim() === `::${resumeAt}::`) resumeAt = undefined;
      seen.lines.push(line);
      continue;
    }
    seen.commands.push(command);
    if (command.name === 'stop-commands') resumeAt = command.data;
    if (!ANNOTATIONS.includes(command.name)) continue;
    const kept = seen.annotations.filter(({ severity }) => severity === command.name).length;
    (kept < CAP ? seen.annotations : seen.dropped).push(toAnnotation(command));
  }
  return seen;
}

function parseCommand(line) {
  for (const { pattern, separator, propertyEscapes, dataEscapes } of SYNTAXES) {
    const { name, properties = '', data } = pattern.exec(line)?.groups ?? {};
    if (!COMMANDS.has(name)) continue;
    const pairs = properties
      .trim()
      .split(separator)
      .flatMap((pair) => {
        const [, key, value] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
        return key ? [[key, value.replace(propertyEscapes, decodeURIComponent)]] : [];
      });
    return { name, properties: Object.fromEntries(pairs), data: data.replace(dataEscapes, decodeURIComponent) };
  }
  return undefined;
}

function toAnnotation({ name, properties: { title, file, line, endLine = line, col }, data }) {
  return {
    severity: name,
    title,
    message: data.slice(0, LONGEST_MESSAGE),
    file,
    line: line && Number(line),
    column: col && line === endLine ? Number(col) : undefined,
  };
}
