export class Refused extends Error {}
export class SignedOut extends Error {}

// Throws Refused with the site's reason, SignedOut, or any other error if it is worth another try.
export async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    redirect: "manual",
    headers: {
      "Content-Type": "application/json",
      // Read each time: signing in again in another tab replaces it.
      "X-CSRFToken": document.cookie.match(/(?:^|; )tagbooth_csrf=([^;]*)/)?.[1] ?? "",
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  if (response.type === "opaqueredirect" || [401, 403, 404].includes(response.status)) {
    throw new SignedOut("You are signed out. Sign in again in another tab.");
  }
  if (response.status === 400) throw new Refused((await response.json()).error.message);
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  return response.json();
}
