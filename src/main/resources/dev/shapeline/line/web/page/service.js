// Requests to the service. The token lives in this module alone, and leaves it only as a header.

/** For what is polled; and for what makes the service read Kafka or decide parts. */
export const QUICK_MS = 4000;
const SLOW_MS = 90_000;

let token = null;

export function setToken(text) {
  token = text;
}

/** Rejects with an error whose message is for the operator, and whose status is the reply's. */
async function request(path, parameters, options, patience = SLOW_MS) {
  const address = `${path}?${new URLSearchParams(parameters)}`;
  const response = await fetch(address, { cache: 'no-store', signal: AbortSignal.timeout(patience), ...options }).catch(() => {
    throw new Error('The service does not answer.');
  });
  if (response.ok) return response.json();
  const said = (await response.text()).trim() || `error ${response.status}`;
  // A sentence may begin with the name of a file or a label, which keeps its case.
  const sentence = `${said.replace(/^(the|this|there|another|someone|give) /, (word) => word[0].toUpperCase() + word.slice(1))}.`;
  throw Object.assign(new Error(sentence), { status: response.status });
}

export const get = (path, parameters, patience) => request(`page/${path}`, parameters, {}, patience);

const bearing = (type, body) => ({ method: 'POST', headers: { Authorization: `Bearer ${token}`, 'Content-Type': type }, body });

export const post = (path, parameters, body) => request(`page/${path}`, parameters, bearing('application/octet-stream', body));

/** By the route that a camera's program uses, which tells the kind of an image by its content. */
export const sendPhoto = (file, parameters) => request('parts', parameters, bearing('image/unknown', file));

/** Asks again and again, and shows only the reply to the last question, in whatever order the replies come. */
export function latest(path, show, fail) {
  let asked = 0;
  return async (parameters) => {
    const mine = ++asked;
    try {
      const reply = await get(path, parameters);
      if (mine === asked) show(reply, parameters);
    } catch (error) {
      if (mine === asked) fail(error);
    }
  };
}
