import { invalid, restRoute } from './fake-github-rest.ts';

/** Check runs, in `github.checkRuns`. As on GitHub, each update appends its annotations. */
export function checkRoutes(github) {
  github.checkRuns = [];
  const route = (...rest) => restRoute(github, 'checks', ...rest);
  const shown = ({ annotations, ...run }) => ({ ...run, output: { annotations_count: annotations.length } });

  function create({ json }) {
    const { output, ...fields } = json();
    const fault = fields.name && fields.head_sha ? faultOf(output) : 'name and head_sha are required';
    if (fault) return invalid(fault);
    const run = { ...fields, id: github.checkRuns.length + 1, annotations: output.annotations ?? [] };
    github.checkRuns.push(run);
    return [201, shown(run)];
  }

  function update({ json, params }) {
    const { output } = json();
    const fault = faultOf(output);
    if (fault) return invalid(fault);
    const run = github.checkRuns[params.id - 1];
    run.annotations.push(...(output.annotations ?? []));
    return [200, shown(run)];
  }

  function list({ params, url }) {
    const name = url.searchParams.get('check_name');
    const runs = github.checkRuns.filter((run) => run.head_sha === params.sha && run.name === name);
    return [200, { total_count: runs.length, check_runs: runs.map(shown) }];
  }

  return [
    route('POST', 'check-runs', create),
    route('PATCH', 'check-runs/(?<id>\\d+)', update),
    route('GET', 'check-runs/(?<id>\\d+)', ({ params }) => [200, shown(github.checkRuns[params.id - 1])]),
    route('GET', 'commits/(?<sha>\\w+)/check-runs', list),
  ];
}

function faultOf({ title, summary, annotations = [] }) {
  if (!title || !summary || summary.length > 65_535) return 'title or summary';
  if (annotations.length > 50) return 'more than 50 annotations';
  return annotations.map(faultOfAnnotation).find(Boolean);
}

function faultOfAnnotation({ path, start_line: start, end_line: end, annotation_level: level, ...rest }) {
  if (!path || !(start >= 1 && end >= start)) return 'path or lines';
  if (!['notice', 'warning', 'failure'].includes(level)) return 'annotation_level';
  if (start !== end && (rest.start_column || rest.end_column)) return 'columns on several lines';
  if (rest.title?.length > 255) return 'title';
  return rest.message && Buffer.byteLength(rest.message) <= 65_536 ? undefined : 'message';
}
