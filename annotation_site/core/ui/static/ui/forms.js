// Drops the second of two clicks on a form's button. The site would act on it once anyway, but the
// browser would break off the first upload and begin it again.
const DOUBLE_CLICK_MS = 1500;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
