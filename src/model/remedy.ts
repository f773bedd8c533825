/** What would mend a finding at its own site: the key if the site is one, otherwise the value. */
export type Remedy =
  { readonly type: 'replace'; readonly from: string; readonly to: string } | { readonly type: 'quote' };

export function replacing(from: string, to: string | undefined): Remedy | undefined {
  return to === undefined ? undefined : { type: 'replace', from, to };
}

/** For a word that differs from exactly one of the choices, and only in letter case. */
export function recasing(word: string, choices: readonly string[]): Remedy | undefined {
  const lower = word.toLowerCase();
  const [meant, other] = new Set(choices.filter((choice) => choice.toLowerCase() === lower));
  return other === undefined && meant !== word ? replacing(word, meant) : undefined;
}
