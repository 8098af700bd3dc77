// Choosing a preset fills in its options. Capturing runs this before the form's own listeners read them.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.rules) return;
    const form = target.closest("[data-rules-form]");
    const prefix = form?.getAttribute("data-rules-form");
    for (const [option, value] of Object.entries(JSON.parse(target.dataset.rules))) {
      const input = form?.querySelector(`[name="${prefix ? `${prefix}-` : ""}${option}"]:not([type=hidden])`);
      if (input) Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
    }
    // Whoever picks one of the club's ladders means to play for it.
    const rated = target.form?.querySelector("input[name=rated]");
    if (rated && "ladder" in target.dataset) Object.assign(rated, { checked: true });
  },
  { capture: true },
);

// The browser can't point at a bad value inside a closed <details>, and would refuse the form in silence.
document.addEventListener(
  "invalid",
  ({ target }) => {
    if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
  },
  { capture: true },
);
