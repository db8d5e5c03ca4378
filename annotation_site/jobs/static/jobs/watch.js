// Keeps the page up to date for as long as it holds an unfinished job.
const POLL_SECONDS = 1.5;

while (document.querySelector("[data-unfinished]")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_SECONDS * 1000));
  const response = await fetch(location.href, { redirect: "error" }).catch(() => null);
  if (response?.ok) {
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    document.querySelector("main").replaceChildren(...fresh.querySelector("main").childNodes);
  }
}
