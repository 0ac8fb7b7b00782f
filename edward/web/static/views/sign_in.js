// What a page that is not signed in shows.

import { Api } from "../api.js";
import { h } from "../dom.js";
import { field, submitting } from "../parts/controls.js";
import { signIn } from "../session.js";

export function signInView(reason) {
  const problem = h("p.problem", { role: "alert" }, reason);

  async function withToken({ token }) {
    const mind = new URLSearchParams(location.search).get("mind") || "default";
    try {
      await signIn((await new Api(mind, token.trim()).post("/explorer/code")).code);
      location.reload();
    } catch (error) {
      problem.textContent = error.message;
    }
  }

  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "off",
    pattern: "[ -~]+",
  });
  return h(
    "main.sign-in.stack",
    h("img", { src: "/web/icon.svg", alt: "" }),
    h("h1", "Sign in to Edward"),
    h("p", "Run ", h("code", "edward viz"), " in a terminal, and this page opens signed in."),
    problem,
    h(
      "details",
      h("summary.quiet", "Use a token instead"),
      h(
        "form.stack",
        { onsubmit: submitting(withToken) },
        field("Token", token),
        h("button.primary", "Sign in"),
      ),
    ),
  );
}
