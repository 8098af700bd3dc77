// Starts Swagger UI, whose own starter is an inline script that the Content-Security-Policy would refuse.

const reference = /** @type {HTMLElement} */ (document.querySelector("#reference"));
const root = document.documentElement;

function followTheme() {
  root.classList.toggle("dark-mode", root.dataset.theme === "dark");
}

followTheme();
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });

/** @type {any} */ (globalThis).SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  defaultModelsExpandDepth: -1,
  validatorUrl: null,
  // A trial request acts for the token that was typed in, never for whoever is logged in.
  requestInterceptor: (/** @type {object} */ request) => ({ ...request, credentials: "omit" }),
});
