// On the page shown during an outage: loads the real one as soon as the database answers again.
// Pages that were turned away together must not come back together.
const EVERY_MS = 3000 * (1 + Math.random());

setInterval(async () => {
  const health = await fetch("/healthz")
    .then((response) => response.json())
    .catch(() => null);
  if (health?.database === "ok") location.reload();
}, EVERY_MS);
