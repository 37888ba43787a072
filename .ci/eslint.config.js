import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target/", "**/generated/"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["src/explorer/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.browser } },
];
