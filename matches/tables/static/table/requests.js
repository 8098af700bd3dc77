// The table's few HTTP requests.
import { gettext } from "../site/i18n.js";
import { csrfToken } from "../site/site.js";

const PATIENCE_MS = 15000;

/** Gets, or posts `body`. Throws an Error whose message can be shown. @param {string} url @param {object} [body] */
export async function request(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const unreachable = () => {
    throw new Error(gettext("Can't reach the server. Try again in a moment."));
  };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: patience.signal }).catch(unreachable);
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw new Error(answer.message);
  return answer;
}
