// A calculator's link: `?calc=NAME&input=value…`. Each further `calc=` starts another form's inputs.

/** Returns a Map from each calculator's name to a Map of its inputs. */
export function parseQuery(query) {
  const forms = new Map();
  let inputs = new Map();
  for (const [key, value] of new URLSearchParams(query)) {
    if (key !== "calc") {
      inputs.set(key, value);
      continue;
    }
    if (forms.size) inputs = new Map();
    forms.set(value, inputs);
  }
  return forms;
}

/** `forms` is a list of [name, inputs]. */
export function formatQuery(forms) {
  const pairs = forms.flatMap(([name, inputs]) => [["calc", name], ...Object.entries(inputs)]);
  return `?${new URLSearchParams(pairs).toString().replaceAll("%2C", ",")}`;
}
