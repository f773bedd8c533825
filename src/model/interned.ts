/** The same text as the one copy that V8 keeps of a property's name, which it can compare and look up by address. */
export function interned<T extends string>(text: T): T {
  const holder: Record<T, true> = Object.create(null);
  holder[text] = true;
  for (const key in holder) return key;
  return text;
}
