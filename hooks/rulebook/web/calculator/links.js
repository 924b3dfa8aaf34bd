// A calculator's link: `?calc=NAME&input=value…`. Each further `calc=` starts another form's inputs.

// A chat app takes the end of the sentence for part of the link.
const SENTENCE_END = /[\s。，、．！？；：～…）】」』》”’.,!?;:~)\]>"']+$/;

/**
 * Returns a Map from each calculator's name to a Map of its inputs. An input given twice becomes
 * a list, which a field that takes one value refuses: choosing either could give a wrong number.
 */
export function parseQuery(query) {
  const forms = new Map();
  let inputs = new Map();
  const pairs = [...new URLSearchParams(query)];
  for (const [index, [key, given]] of pairs.entries()) {
    const value = index === pairs.length - 1 ? given.replace(SENTENCE_END, "") : given;
    if (key !== "calc") {
      inputs.set(key, inputs.has(key) ? `${inputs.get(key)},${value}` : value);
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
