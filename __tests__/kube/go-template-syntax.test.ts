import { describe, expect, it } from 'vitest';
import { templateSyntaxFault } from '../../src/kube/go-template/syntax.ts';

function placeOfFault(text) {
  const fault = templateSyntaxFault(text, { functions: ['title'], variables: ['$labels'] });
  return fault && text.slice(fault.span.start, fault.span.end);
}

describe('the syntax of a Go template', () => {
  it.each([
    'no action }} here {',
    '{{- $labels.job | title | printf "%q}}" -}}',
    '{{/* a "note */}}{{- /* another */ -}}',
    '{{ if eq 1 -1.5e3 }}a{{ else if not (and true nil) }}b{{ else }}c{{ end }}',
    '{{ with .a }}a{{ else with .b }}b{{ end }}',
    '{{ range $key, $value := $labels }}{{ $key }}{{ if $value }}{{ break }}{{ end }}{{ end }}',
    '{{ $a := 1 }}{{ $a = 2 }}{{ (index $ $a).b.c }}',
    '{{ define "a" }}{{ . }}{{ end }}{{ template "a" $labels }}{{ block "b" . }}{{ end }}',
    "{{ printf `\\d`\n  'x' '\\n' }}",
  ])('takes %s', (text) => {
    expect(placeOfFault(text)).toBeUndefined();
  });

  it.each([
    ['a {{ $labels.job } b', '{{ $labels.job } b'],
    ['{{ $labels.job } {{ . }}', '}'],
    ['{{ }}', '{{ }}'],
    ['{{ $labels.app-name }}', '-name'],
    ['{{ $labels["job"] }}', '['],
    ['{{ 1 * 100 }}', '*'],
    ['{{ $label }}', '$label'],
    ['{{ . | default "a" }}', 'default'],
    ['{{ . | "a" }}', '"a"'],
    ['{{ title (print . }}', '('],
    ['{{ title . ) }}', ')'],
    ["{{ title 'text' }}", "'text'"],
    ['{{ title "\\d" }}', '\\d'],
    ['{{ 5m }}', '5m'],
    ['{{ $labels=1 }}', '='],
    ['{{ if . }}a', 'if'],
    ['{{ if }}a{{ end }}', 'if'],
    ['{{ end }}', 'end'],
    ['{{ if . }}{{ else }}{{ else }}{{ end }}', 'else'],
    ['{{ range . }}{{ else if . }}{{ end }}', 'if'],
    ['{{ break }}', 'break'],
    ['{{ if . }}{{ $a := 1 }}{{ end }}{{ $a }}', '$a'],
    ['{{ define "a" }}{{ $labels }}{{ end }}', '$labels'],
    ['{{ /* note */ }}', '/'],
  ])('refuses %s', (text, place) => {
    expect(placeOfFault(text)).toBe(place);
  });
});
