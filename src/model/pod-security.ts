/** The levels of the Pod Security Standards that forbid something, the laxer first. */
export const POD_SECURITY_CHOICES = ['baseline', 'restricted'] as const;
export type PodSecurityLevel = (typeof POD_SECURITY_CHOICES)[number];
