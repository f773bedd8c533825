/** The API servers that the schemas come from and the rules are tested against, oldest first. */
export const RELEASES: readonly string[] = ['1.29.4', '1.30.3', '1.31.4', '1.32.3', '1.33.4', '1.34.3'];
