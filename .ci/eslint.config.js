import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { files: ["src/explorer/*.js", "tests/**/*.js"], languageOptions: { globals: globals.browser } },
];
