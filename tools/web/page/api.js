// Talks to the server. Every failure is an Error whose message is fit for the user.

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body ? { ...post, body: JSON.stringify(body), signal } : {};
  const response = await fetch(`api/${route}`, options).catch(() => {
    throw new Error("The server does not answer. Is “tablut serve” still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function ask(route, body) {
  return (await send(route, body)).json();
}

/**
 * Yields a search's reports. Aborting closes the connection, which ends the search.
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<T & {warning: string | null}>}
 */
export async function* follow(route, body, signal) {
  const response = await send(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const report = JSON.parse(line);
      if (report.error) throw new Error(report.error);
      yield report;
    }
  }
}
