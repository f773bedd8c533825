import type { FCVolumeSource, ISCSIVolumeSource } from '../../../../kube/generated/core-v1.ts';
import { iscsiName } from '../../../../kube/storage-names.ts';
import { byteLength } from '../../../../kube/text.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkAtMostOne } from '../../../checks/choices.ts';
import { checkRange } from '../../../checks/numbers.ts';
import { checkFormat, checkRequired } from '../../../checks/strings.ts';
import { checkFilled } from './table.ts';

const HIGHEST_LUN = 255;
const INTERFACE_NAME_LIMIT = 64;

export function checkIscsi(source: Field<ISCSIVolumeSource>, context: Context): void {
  checkFilled(source, ['targetPortal', 'iqn'], context);
  checkFormat(source.at('iqn'), iscsiName, context);
  checkFormat(source.at('initiatorName'), iscsiName, context);
  checkRange(source.at('lun'), 0, HIGHEST_LUN, context);

  const secret = source.at('secretRef');
  const chap = [source.at('chapAuthDiscovery'), source.at('chapAuthSession')].find(({ value }) => value);
  if (!chap || secret.isSet) return;
  context.report.required(secret, `${chap.label} needs a secretRef`, 'Name the Secret that holds the CHAP login.', {
    field: chap,
    message: 'CHAP is switched on here',
  });
}

/** A volume with its own initiator gets an iSCSI interface that is named after the volume and the portal. */
export function checkIscsiInterface(source: Field<ISCSIVolumeSource>, name: Field<string>, { report }: Context): void {
  const portal = source.at('targetPortal');
  const bytes = byteLength(`${name.value ?? ''}:${portal.value ?? ''}`);
  if (!source.at('initiatorName').isSet || bytes <= INTERFACE_NAME_LIMIT) return;
  const [longer, shorter] = (name.value ?? '').length > (portal.value ?? '').length ? [name, portal] : [portal, name];
  report.tooLong(
    longer,
    `the volume's name, ":" and targetPortal take ${bytes} bytes, and with an initiatorName the limit is ${INTERFACE_NAME_LIMIT}`,
    'Shorten either, or remove initiatorName.',
    { field: shorter, message: 'this counts too' },
  );
}

export function checkFibreChannel(source: Field<FCVolumeSource>, context: Context): void {
  const targets = source.at('targetWWNs');
  const lun = source.at('lun');
  const hasIds = Boolean(source.value?.wwids?.length);
  if (!targets.value?.length) {
    if (!hasIds) checkRequired(targets, context, 'Set targetWWNs and lun, or else wwids.');
  } else if (hasIds) {
    checkAtMostOne([source.at('wwids'), targets], context);
  } else {
    checkRequired(lun, context, 'Set the number of the unit at those targets, or use wwids instead.');
    checkRange(lun, 0, HIGHEST_LUN, context);
  }
}
