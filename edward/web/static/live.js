// Follows a mind's changes. EventSource cannot send a token, so the stream is read with fetch.

const RETRY_MS = 1500;
const BETWEEN_REFRESHES_MS = 700;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls `onChange` each time that it connects and after each change, and `onLink` with what broke, if any. */
export function follow(api, onChange, onLink, stopped) {
  let following;

  async function listen({ signal }) {
    while (!signal.aborted) {
      try {
        let last;
        for await (const line of api.lines("/events", { signal })) {
          if (!line.startsWith("data:") || line === last) continue;
          last = line;
          onLink(null);
          onChange();
        }
      } catch (error) {
        if (signal.aborted) return;
        onLink(error);
        if (error.status === 401) return;
      }
      await pause(RETRY_MS);
    }
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  function followIfSeen() {
    following?.abort();
    if (!document.hidden && !stopped.aborted) listen((following = new AbortController()));
  }
  document.addEventListener("visibilitychange", followIfSeen, { signal: stopped });
  stopped.addEventListener("abort", followIfSeen);
  followIfSeen();
}

/** Runs `work` now, or once more after the run in progress. A slow run earns a long rest, as in an import. */
export function paced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      const began = performance.now();
      await work().catch(reportError);
      await pause(Math.max(BETWEEN_REFRESHES_MS, 2 * (performance.now() - began)));
    }
    running = false;
  };
}
