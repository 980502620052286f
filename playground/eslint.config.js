import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  // The tests hand functions to the browser.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["src/**/*.ts"] })),
  {
    files: ["src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  { rules: { complexity: ["error", 20], "max-len": ["error", { code: 120 }] } },
];
