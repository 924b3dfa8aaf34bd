/** Makes an element. Children that are strings stay text. An attribute of false is left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children);
  return made;
}

export const paragraph = (text, className) => element("p", { class: className ?? false }, text);

export function button(label, onClick, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** Starts a worker whose script is these texts or bytes, one after another. */
export function startWorker(...sources) {
  return new Worker(URL.createObjectURL(new Blob(sources, { type: "text/javascript" })));
}
