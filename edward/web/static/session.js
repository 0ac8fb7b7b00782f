// The page's own token. It is kept in local storage, which unlike a cookie is not shared between ports.

import { Api } from "./api.js";

const KEY = "edward.token";

export const keptToken = () => localStorage.getItem(KEY);
export const dropToken = () => localStorage.removeItem(KEY);

/** The code that `edward viz` put in the address, which is taken out of it. */
export function takeCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

export async function signIn(code) {
  const { token } = await new Api().postExactly("/explorer/sign-in", { code });
  localStorage.setItem(KEY, token);
}

export async function signOut(api) {
  await api.post("/explorer/sign-out");
  dropToken();
  location.reload();
}
