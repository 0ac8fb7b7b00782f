// Calls the daemon, for one mind. Every way in which a call can fail becomes a Refusal, in plain words.

import { plainly } from "./wording.js";

const AWAY = "Edward is not answering. Run `edward start` if it has stopped.";

export class Refusal extends Error {
  /** A `status` of 0 means that the daemon was not reached. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may work later. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

function cutOff(error) {
  throw error.name === "AbortError" ? error : new Refusal(AWAY, 0);
}

export class Api {
  /** `token` is called for each request, since another tab may sign in anew. */
  constructor(mind, token = () => null) {
    this.mind = mind;
    this.token = token;
  }

  async get(path, fields) {
    return (await this.send(path, { fields })).json().catch(cutOff);
  }

  async blob(path, fields) {
    return (await this.send(path, { fields })).blob().catch(cutOff);
  }

  async post(path, fields) {
    const headers = { "Content-Type": "application/json" };
    const body = JSON.stringify({ mind: this.mind, ...fields });
    return (await this.request(path, { method: "POST", headers, body })).json().catch(cutOff);
  }

  /** The lines of a response, as they arrive. */
  async *lines(path, options) {
    const reader = (await this.send(path, options)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read; !(read = await reader.read().catch(cutOff)).done;) {
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      yield* lines;
    }
  }

  /** A request whose fields go in the query string. It gives the response, unread. */
  send(path, { fields, ...options }) {
    const given = Object.entries({ mind: this.mind, ...fields }).filter(([, value]) => value != null);
    const pairs = given.flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
    return this.request(`${path}?${new URLSearchParams(pairs)}`, options);
  }

  async request(url, options) {
    const token = this.token();
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(url, { ...options, headers, cache: "no-store" }).catch(cutOff);
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({}));
    throw new Refusal(error ? plainly(error) : AWAY, response.status);
  }
}
