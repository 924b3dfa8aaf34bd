import js from "@eslint/js";
import globals from "globals";

const han = "/[\\u4e00-\\u9fff]/";
const message = 'Write Chinese text as t("…"), so that the build converts it.';

export default [
  { ignores: [".venv/", "site/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["hooks/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `:not(CallExpression[callee.name="t"]) > Literal[value=${han}]:not([regex])`,
          message,
        },
        { selector: `TemplateElement[value.raw=${han}]`, message },
      ],
    },
  },
];
