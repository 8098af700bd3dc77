// Turns push on for this browser, or shows why it can't be.
// Past the floor, all of this file: `findState` asks whether the browser has push.
const form = /** @type {HTMLFormElement} */ (document.getElementById("push"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));

/** @param {string} state */
function show(state) {
  for (const part of form.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
  }
}

async function findState() {
  if (!isSecureContext) return "insecure";
  // Only Apple's phones and tablets say whether a page was opened from the Home Screen.
  if (!("PushManager" in window)) return "standalone" in navigator ? "iphone" : "unsupported";
  if (Notification.permission === "denied") return "denied";
  const registration = await navigator.serviceWorker.getRegistration();
  const isListed = document.getElementById("this-device");
  return isListed && (await registration?.pushManager.getSubscription()) ? "on" : "off";
}

async function subscribe() {
  await navigator.serviceWorker.register(form.dataset.worker ?? "");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old subscription may be dead, or bound to the key of a site that was here before.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    Object.assign(form.elements.namedItem(name) ?? {}, { value });
  }
  form.submit();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  try {
    if ((await Notification.requestPermission()) === "granted") await subscribe();
    else show(await findState());
  } catch {
    show("failed");
  }
  button.disabled = false;
});

findState().then(show);
