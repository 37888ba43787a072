// Starts Swagger UI on this service's own description.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

/**
 * @typedef {{content: Record<string, unknown>}} Media
 * @typedef {{post?: {requestBody: Media, responses: {200: Partial<Media>}}}} Path
 * @typedef {{NotOneFractal: {not: {oneOf: {required: string[]}[]}}}} Schemas
 * @typedef {{paths: Record<string, Path>, components: {schemas: Schemas}}} Spec
 * @typedef {{get: (member: string) => string}} Parameter
 * @typedef {{getIn: (path: string[]) => Parameter[]}} Tree
 * @typedef {{specSelectors: {specJsonWithResolvedSubtrees: () => Tree}}} System
 * @typedef {(operation: string[], parameter: Parameter, value: unknown) => unknown} Change
 */

/** @type {string[]} The fields that exclude each other. */
let choices = [];

/** @type {(update: (spec: Spec) => unknown) => (spec: Spec) => unknown} */
const updateJsonSpec = (update) => (spec) => {
  for (const { post } of Object.values(spec.paths)) {
    // Swagger UI fills in or sends every field of a form body, which the service refuses. GET offers the same fields.
    delete post?.requestBody.content["application/x-www-form-urlencoded"];
    // Its menu of answers only sets Accept, which the service ignores.
    delete post?.responses[200].content?.["text/plain; charset=utf-8"];
  }
  choices = spec.components.schemas.NotOneFractal.not.oneOf.flatMap(({ required }) => required);
  return update(spec);
};

/**
 * Giving a fractal in one way clears the others, one of which was filled in as an example.
 * @type {(change: Change, system: System) => Change}
 */
const changeParamByIdentity = (change, system) => (operation, parameter, value) => {
  if (value && choices.includes(parameter.get("name"))) {
    const all = system.specSelectors.specJsonWithResolvedSubtrees().getIn(["paths", ...operation, "parameters"]);
    for (const choice of all) if (choices.includes(choice.get("name"))) change(operation, choice, null);
  }
  return change(operation, parameter, value);
};

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

startSwaggerUi({
  dom_id: "#docs",
  url: new URL("openapi.yaml", document.baseURI).href,
  plugins: [{ statePlugins: { spec: { wrapActions: { updateJsonSpec, changeParamByIdentity } } } }],
  deepLinking: true,
  tryItOutEnabled: true,
  // By default the page sends the description's address to an outside validator.
  validatorUrl: "none",
});

export {};
