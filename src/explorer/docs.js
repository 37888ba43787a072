// Starts Swagger UI on this service's own description.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

startSwaggerUi({
  dom_id: "#docs",
  url: new URL("openapi.yaml", document.baseURI).href,
  deepLinking: true,
  tryItOutEnabled: true,
  // By default the page sends the description's address to an outside validator.
  validatorUrl: "none",
});

export {};
