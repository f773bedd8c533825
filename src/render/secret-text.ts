import { isUtf8 } from 'node:buffer';

const BASE64_RUN = /[A-Za-z0-9+/]{6,}={0,2}/g;
const CONTROL = /[^\P{Cc}\t\r\n]/u;
/** A Docker config in a Secret's data has the password in base64 twice over. */
const DEEPEST = 2;

/** Undefined for what is not base64, or not text once it is decoded. */
export function decodedText(encoded: string): string | undefined {
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.toString('base64') !== encoded.replace(/\s/g, '') || !isUtf8(bytes)) return undefined;
  const text = bytes.toString();
  return CONTROL.test(text) ? undefined : text;
}

/** A text, and then what each run of base64 in it decodes to. */
export function readingsOf(text: string, depth: number = DEEPEST): string[] {
  const decoded = depth > 0 ? (text.match(BASE64_RUN) ?? []).flatMap((run) => decodedText(run) ?? []) : [];
  return [text, ...decoded.flatMap((inner) => readingsOf(inner, depth - 1))];
}
