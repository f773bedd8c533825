import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { containerImage, imageParts } from '../../../kube/image.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import { trimSpace } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { podTemplates } from '../../selectors.ts';

/** What Go's templates print for a value that is missing or of the wrong type. */
const FAILED_TEMPLATE = /<no value>|<nil>|%!|map\[/;

/** The ways to mark an image, or a part of one, for a build tool or a script to fill in. */
const STAND_INS: readonly RegExp[] = [
  /^(?:ko:)?\/\//, // ko, and Bazel's labels.
  /[${}<>%#()*]|\.\.\.|@@|\[[\w-]+\]/, // Variables in the syntax of any template language.
  /(?:^|[/:@])__|@[A-Za-z_.]+@/,
  /^[-_.?~]+$/,
  /placeholder|replace|change-?me/i,
];

/** Such as IMAGE or PROJECT_ID. A tag may have one. */
const WORD_IN_CAPITALS = /(?<![A-Za-z])[A-Z]{2,}(?![A-Za-z])/;

export const unusableImage: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/unusable-image',
  severity: 'warning',
  summary: 'An image reference that the kubelet cannot parse.',
  details: `The server stores any text as an image. On the node the container then waits for ever with \`InvalidImageName\`. Common
causes are an empty tag or registry from a missing value, a capital letter in the repository, \`https://\`, and a \`+\` in the tag.

An image that a tool is meant to fill in is not reported: one with \`ko://\`, with a variable such as \`$(IMAGE)\` or \`<image>\`, or
with a word in capitals such as \`PROJECT_ID\`.`,
  upstream: 'kubernetes: pkg/kubelet/images, applyDefaultImageTag',
  on: podTemplates(),
  check(template, context): void {
    const spec = template.at('spec');
    for (const container of containersOf(spec)) checkImage(container.at('image'), context);
    for (const volume of spec.at('volumes').items()) checkImage(volume.at('image').at('reference'), context);
  },
});

function checkImage(image: Field<string>, { report }: Context): void {
  const { value } = image;
  // The server refuses a Pod whose image is empty or has white space around it.
  if (!value || trimSpace(value) !== value) return;
  const fault = containerImage.faultOf(value);
  if (!fault || isStandIn(value)) return;
  report.invalid(image, `${named(image, 'image')} ${fault}, so the Pod cannot start`, containerImage.help);
}

function isStandIn(image: string): boolean {
  if (FAILED_TEMPLATE.test(image)) return false;
  const { name, digest = '' } = imageParts(image);
  return WORD_IN_CAPITALS.test(`${name}@${digest}`) || STAND_INS.some((pattern) => pattern.test(image));
}
