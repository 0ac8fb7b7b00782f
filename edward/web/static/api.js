// Calls the daemon, for one mind.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export class Api {
  constructor(mind, token) {
    this.mind = mind;
    this.token = token;
  }

  async get(path, fields) {
    return (await this.send(path, { fields })).json();
  }

  async post(path, fields) {
    return this.postExactly(path, { mind: this.mind, ...fields });
  }

  async postExactly(path, body) {
    const headers = { "Content-Type": "application/json" };
    return (await this.request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  }

  /** A request whose fields go in the query string. It gives the response, unread. */
  send(path, { fields, ...options }) {
    const given = Object.entries({ mind: this.mind, ...fields }).filter(([, value]) => value != null);
    const pairs = given.flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
    return this.request(`${path}?${new URLSearchParams(pairs)}`, options);
  }

  /** The lines of a response, as they arrive. */
  async *lines(path, options) {
    const reader = (await this.send(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read; !(read = await reader.read()).done;) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      yield* lines;
    }
  }

  async request(url, options) {
    const headers = { ...options.headers, ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    const response = await fetch(url, { ...options, headers, cache: "no-store" }).catch((error) => {
      if (error.name === "AbortError") throw error;
      throw new Refusal("Edward is not answering; run `edward viz` to start it again.", 0);
    });
    if (response.ok) return response;
    const reply = await response.json().catch(() => ({ error: `Edward answered ${response.status}.` }));
    throw new Refusal(reply.error, response.status);
  }
}
