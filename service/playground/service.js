// Calls to the service, with failures put in words that say what to do.

const RETRIES = 2;

export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function post(body, key, signal) {
  // A header is bytes, and the service compares them with its key's UTF-8.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key.trim()));
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${bytes}` }) };
  try {
    const response = await fetch("extract", { method: "POST", headers, body: JSON.stringify(body), signal });
    const isOurs = /^application\/(problem\+)?json/.test(response.headers.get("Content-Type"));
    return [response, isOurs ? await response.json() : {}];
  } catch {
    throw new Failure("The service cannot be reached. Check that it is running and that you are online, then press Extract.");
  }
}

function cause(status, detail, key) {
  if (typeof detail !== "string") {
    return `Something between you and the service, such as a proxy, answered in its place (HTTP ${status}). Try again shortly.`;
  }
  if (status !== 401) return `The service could not do it: ${detail}.`;
  return key ? "That key is not this service's. Check it and press Extract." : "This service needs a key. Enter it above and press Extract.";
}

/** A request that was just given up may still hold its place in the queue, so a refusal is worth another try. */
export async function extract(body, key, signal, retries = RETRIES) {
  const [response, reply] = await post(body, key, signal);
  if (response.ok && reply?.sentences) return reply;
  if (response.status === 413 && body.graph) return extract({ ...body, graph: undefined }, key, signal);
  if (response.status === 503 && reply?.detail && retries) {
    await new Promise((resume) => setTimeout(resume, 1000));
    return extract(body, key, signal, retries - 1);
  }
  throw new Failure(cause(response.status, reply?.detail, key), response.status);
}
