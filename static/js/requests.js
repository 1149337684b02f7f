// Asking the site for things from a script.

const PATIENCE_MS = 8000;
const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

/** @param {string} address @param {Record<string, string>} fields */
export async function post(address, fields) {
  // Any page sets the cookie.
  if (!token()) await fetch("/me/");
  const options = { headers: { "X-CSRFToken": token() ?? "" }, signal: AbortSignal.timeout?.(PATIENCE_MS) };
  return fetch(address, { ...options, method: "POST", body: new URLSearchParams(fields) });
}

/** @param {Response} response */
export const pageOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
