/** Returns the id of a calculator's form, as `calculator_anchor` in books/model.py does. */
export const calculatorAnchor = (name) => `calc-${name}`;
