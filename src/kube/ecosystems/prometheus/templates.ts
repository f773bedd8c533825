import type { TemplateNames } from '../../go-template/syntax.ts';

/** The fields of what an alert's templates get as `.`, by the variable that stands for each. */
export const ALERT_FIELDS: Readonly<Record<string, string>> = {
  $labels: 'Labels',
  $externalLabels: 'ExternalLabels',
  $externalURL: 'ExternalURL',
  $value: 'Value',
};

/** Those of every release up to 3.14. */
export const ALERT_TEMPLATE_NAMES: TemplateNames = {
  variables: Object.keys(ALERT_FIELDS),
  functions: `args externalURL first graphLink humanize humanize1024 humanizeDuration humanizePercentage
    humanizeTimestamp label match now parseDuration pathPrefix query reReplaceAll safeHtml sortByLabel stripDomain
    stripPort strvalue tableLink title toDuration toLower toTime toUpper urlQueryEscape value`.split(/\s+/),
};
