// On the page shown during an outage: loads the real one as soon as the database answers again.
setInterval(async () => {
  const health = await fetch("/healthz")
    .then((response) => response.json())
    .catch(() => null);
  if (health?.database === "ok") location.reload();
}, 3000);
