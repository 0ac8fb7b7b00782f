// What a page that is not signed in shows.

import { Api } from "../api.js";
import { fill, h } from "../dom.js";
import { field, submitting, withCode } from "../parts/controls.js";
import { signIn } from "../session.js";

export function signInView(reason) {
  const problem = h("p.problem", { role: "alert" }, reason && withCode(reason));

  async function withToken({ token }) {
    try {
      await signIn((await new Api(undefined, () => token.trim()).post("/explorer/code")).code);
      location.reload();
    } catch (error) {
      fill(problem, withCode(error.message));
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
