// Not a module, so that the offer is there before the first paint, and nothing moves under a finger.
{
  const KEY = "uno.lessons-offer";
  const offer = /** @type {HTMLElement} */ (document.getElementById("lessons-offer"));
  const show = () => {
    try {
      offer.hidden = localStorage.getItem(KEY) === "false";
    } catch {
      offer.hidden = false;
    }
  };
  show();
  addEventListener("pageshow", show);
  offer.querySelector("button")?.addEventListener("click", () => {
    offer.hidden = true;
    document.getElementById("main")?.focus({ preventScroll: true });
    try {
      localStorage.setItem(KEY, "false");
    } catch {
      // It is offered again on the next page.
    }
  });
}
