import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
    { ignores: ["**/sdk", "**/target", "fixtures/generated", "**/templates/compiled"] },
    js.configs.recommended,
    { languageOptions: { globals: globals.node } },
    { files: ["**/*.js"], languageOptions: { sourceType: "commonjs" } },
    { files: ["**/*.ts"], extends: typescript.configs.recommended },
);
