// Starts Swagger UI on this service's own description.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

/** @typedef {{ paths: Record<string, { post?: { requestBody: { content: Record<string, unknown> } } }> }} Spec */

/**
 * Swagger UI fills in or sends every field of a form body, which the service refuses. GET offers the same fields.
 * @param {Spec} spec
 */
function withoutForms(spec) {
  for (const { post } of Object.values(spec.paths))
    delete post?.requestBody.content["application/x-www-form-urlencoded"];
  return spec;
}

/** @type {(update: (spec: Spec) => unknown) => (spec: Spec) => unknown} */
const updateJsonSpec = (update) => (spec) => update(withoutForms(spec));

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

startSwaggerUi({
  dom_id: "#docs",
  url: new URL("openapi.yaml", document.baseURI).href,
  plugins: [{ statePlugins: { spec: { wrapActions: { updateJsonSpec } } } }],
  deepLinking: true,
  tryItOutEnabled: true,
  // By default the page sends the description's address to an outside validator.
  validatorUrl: "none",
});

export {};
