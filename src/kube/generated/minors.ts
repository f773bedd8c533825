// Generated from real API servers by `npm run generate:schemas`. Do not edit.

export const MINORS: readonly number[] = [29, 30, 31, 32, 33, 34];
