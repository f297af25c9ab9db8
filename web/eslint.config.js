import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "site", "target"] },
  js.configs.recommended,
  {
    files: ["page/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["src/*.ts"], extends: [ts.configs.recommended] },
  // These mix Node's globals with the browser's.
  { files: ["scripts/*.js", "tests/*.js"], rules: { "no-undef": "off" } },
);
