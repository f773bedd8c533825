/** The server counts lengths in bytes of UTF-8, whatever its messages call them. */
export function byteLength(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit < 0x80) continue;
    bytes += unit < 0x800 ? 1 : 2;
    // A pair of surrogates takes four bytes. Half of one is written as U+FFFD, which takes three.
    if ((text.codePointAt(index) ?? 0) > 0xffff) index++;
  }
  return bytes;
}

/** Trims as Go does, which differs from `trim` on U+0085 and U+FEFF. */
export function trimSpace(text: string): string {
  return /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? '';
}
