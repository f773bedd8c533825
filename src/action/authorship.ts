import { type GitHub, isForbidden } from './github.ts';

export type IsOurs = (comment: { readonly user: { readonly login: string; readonly type?: string } | null }) => boolean;

/** Anyone can copy a marker into a comment, so a marker counts only in what this token may have written. */
export async function authorship({ rest }: GitHub): Promise<IsOurs> {
  try {
    const { login } = (await rest.users.getAuthenticated()).data;
    return ({ user }) => user?.login === login;
  } catch (error) {
    if (!isForbidden(error)) throw error;
    // The token of an app, as the workflow's is, may not ask for its own name.
    return ({ user }) => user?.type === 'Bot';
  }
}
