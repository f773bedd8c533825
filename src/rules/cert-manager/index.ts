import type { Rule } from '../../model/rule.ts';
import { invalidCertificate } from './certificate.ts';
import { invalidIssuer } from './issuer.ts';
import { releaseDependentField } from './releases.ts';

export const certManagerRules: readonly Rule[] = [invalidCertificate, invalidIssuer, releaseDependentField];
