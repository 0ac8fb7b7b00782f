// The page's own token. It is kept in local storage, which unlike a cookie is not shared between ports.

import { Api } from "./api.js";
import { dropAllDrafts } from "./drafts.js";

export const TOKEN_KEY = "edward.token";

export const keptToken = () => localStorage.getItem(TOKEN_KEY);

/** The code that `edward viz` put in the address, which is taken out of it. */
export function takeCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

export async function signIn(code) {
  const earlier = keptToken();
  const { token } = await new Api().post("/explorer/sign-in", { code });
  localStorage.setItem(TOKEN_KEY, token);
  if (earlier) await end(earlier);
}

/** Clears this browser at once, and then says whether the daemon has ended the sign-in too. */
export function signOut() {
  const token = keptToken();
  localStorage.removeItem(TOKEN_KEY);
  dropAllDrafts();
  history.replaceState(null, "", location.pathname + location.search);
  return end(token);
}

const end = (token) =>
  new Api(undefined, () => token).post("/explorer/sign-out").then(
    () => true,
    (error) => error.status === 401,
  );
