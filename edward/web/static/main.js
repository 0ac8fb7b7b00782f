// Signs in, and starts the page on the mind that the address names.

import { Api, Refusal } from "./api.js";
import { App } from "./app.js";
import { fill, h } from "./dom.js";
import { toast, trouble } from "./parts/controls.js";
import { applyTheme } from "./parts/masthead.js";
import { TOKEN_KEY, keptToken, signIn, takeCode } from "./session.js";
import { signInView } from "./views/sign_in.js";

const RETRY_MS = 2000;
const ENDED = "This browser’s sign-in has ended. What you were writing is kept for when you sign in again.";

let app;

function showSignIn(reason) {
  app?.stop();
  app = null;
  document.title = "Sign in · Edward";
  fill(document.body, signInView(reason));
}

/** The mind that the address names if the sign-in reaches it, and else the first that it does reach. */
function chooseMind({ minds }) {
  const named = new URLSearchParams(location.search).get("mind");
  if (!minds || minds.includes(named || "default")) return named || "default";
  history.replaceState(null, "", `/?${new URLSearchParams({ mind: minds[0] })}${location.hash}`);
  if (named) setTimeout(() => toast(`This sign-in does not reach “${named}”, so “${minds[0]}” is open.`));
  return minds[0];
}

async function open(problem) {
  if (!keptToken()) return showSignIn(problem);
  let access;
  try {
    access = await new Api(undefined, keptToken).get("/explorer/access");
  } catch (error) {
    if (!error.passing) return showSignIn(problem ?? (error.status === 401 ? ENDED : error.message));
    const retry = setTimeout(open, RETRY_MS);
    return fill(
      document.body,
      h(
        "main.sign-in",
        trouble(error.message, () => (clearTimeout(retry), open())),
      ),
    );
  }
  app = new App(new Api(chooseMind(access), keptToken), access, (reason = ENDED) => showSignIn(reason));
  await app.start();
}

async function start() {
  const code = takeCode();
  await open(code ? await signIn(code).catch((error) => error.message) : undefined);
}

// Any action that the daemon refuses ends here, so no handler needs to catch.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (event.reason.status === 401) app?.onsignout();
  else toast(event.reason.message, "trouble");
});
// Another tab has signed in or out.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== TOKEN_KEY) return;
  if (!newValue) showSignIn();
  else if (!app) location.reload();
});
// Back can bring a page out of the browser's cache as it was before signing out.
addEventListener("pageshow", ({ persisted }) => persisted && !keptToken() && showSignIn());
addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
applyTheme();
start();
