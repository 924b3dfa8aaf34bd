// Sets up the page's calculators, and keeps their inputs in its address.
import { setQuery } from "../core/address.js";
import { onPage } from "../core/page.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { onSavedChange } from "../stored/saved.js";
import { CalculatorForm } from "./form.js";
import "./keys.js";
import { formatQuery, parseQuery } from "./links.js";
import "./calculator.css";

onPage((signal) => {
  const forms = [...document.querySelectorAll("form[data-calculator]")].map(
    (form) => new CalculatorForm(form, signal, keepInputs),
  );

  function keepInputs(answer) {
    const changed = forms.filter((form) => form.isChanged);
    setQuery(formatQuery(changed.map((form) => [form.name, form.inputs])), answer);
  }

  const linked = parseQuery(location.search);
  for (const form of forms) {
    if (linked.has(form.name)) form.openLink(linked.get(form.name));
    else form.takeSaved();
  }
  onSavedChange(() => forms.forEach((form) => form.takeSaved()), signal);

  const [first] = linked.keys();
  if (first === undefined) return;
  const form = document.getElementById(`calc-${first}`);
  if (!form) toast(t("這一頁沒有連結所指的計算器。"));
  else if (!location.hash) form.scrollIntoView();
});

// An iPhone's keyboard slides the page up under the screen's edge. The answer follows it down.
globalThis.visualViewport?.addEventListener("scroll", ({ target }) => {
  document.body.style.setProperty(
    "--rb-hidden-top",
    `${target.scale > 1 ? 0 : target.offsetTop}px`,
  );
});
