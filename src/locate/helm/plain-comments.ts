import { actionsIn } from '../../kube/go-template/parse.ts';

const SILENT = /^(?:(?:if|else|end|with|range|define|break|continue)\b|\$\w*\s*:?=)/;

/** A template with its actions blanked out and its Go comments turned into YAML's, column for column. */
export function withPlainComments(template: string): string {
  let plain = '';
  for (const { start, end, code, isComment } of actionsIn(template, { start: 0, end: template.length })) {
    plain += template.slice(plain.length, start);
    const action = template.slice(start, end);
    const before = template.slice(template.lastIndexOf('\n', start) + 1, start);
    const standsAlone = before.trim() === '' && /^[ \t\r]*(?:\n|$)/.test(template.slice(end, end + 80));
    if (isComment && /^\/\*\s*manifest-gate:[^\n]*$/.test(code)) {
      const opened = action.replace(/^\{\{-?\s*\/\*/, (mark) => (/\S$/.test(before) ? ' #' : '#').padEnd(mark.length));
      plain += opened.replace(/\*\/\s?-?\}\}$/, (mark) => ' '.repeat(mark.length));
    } else if (isComment || SILENT.test(code)) {
      // As a comment, a line that prints nothing does not come between an ignore comment and the line below.
      plain += action.replace(/[^\n]+/g, (line) => (standsAlone ? '#' : '').padEnd(line.length));
    } else plain += action.replace(/\S/g, 'x');
  }
  return plain + template.slice(plain.length);
}
