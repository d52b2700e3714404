// Talks to the server. Every failure is an Error whose message is fit for the user.
// The static site has another module of this name, which runs the engine in the browser.

/** @returns {never} */
function noAnswer() {
  const error = new Error("The server does not answer. Is “tablut serve” still running?");
  throw Object.assign(error, { name: "Away" });
}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(route, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const options = body ? { ...post, body: JSON.stringify(body), signal } : {};
  const response = await fetch(`api/${route}`, options).catch(noAnswer);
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
  return (await send(route, body)).json().catch(noAnswer);
}

/**
 * Yields a search's reports. Aborting closes the connection, which ends the search.
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<T>}
 */
export async function* follow(route, body, signal) {
  const response = await send(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(noAnswer);
  let rest = "";
  for (let part = await read(); part && !part.done; part = await read()) {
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
