// The keys beside a number field: step it, change its sign, or type what a number pad lacks.

function step(input, by) {
  const text = input.value.normalize("NFKC").trim();
  const [low, high] = [Number(input.dataset.min), Number(input.dataset.max)];
  if (!/^([+-]?\d+)?$/.test(text)) return;
  const next = text ? Number(text) + by : Math.max(low, 0);
  // A key stops at the limit, but may bring a typed number back toward it.
  if (by > 0 ? next <= high : next >= low) input.value = next;
}

function press(input, key) {
  if (key === "up") step(input, 1);
  else if (key === "down") step(input, -1);
  else if (key === "sign") {
    const text = input.value.trim();
    input.value = /^[-−－]/.test(text) ? text.slice(1) : `-${text.replace(/^[+＋]/, "")}`;
  } else {
    const at = input === document.activeElement ? input.selectionEnd : input.value.length;
    input.setRangeText(key, at, at, "end");
    input.focus();
  }
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Pressing a key must not take the focus, or the phone's keyboard would close.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".rb-key")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".rb-key");
  if (key) press(key.parentElement.querySelector("input"), key.dataset.key);
});

document.addEventListener("keydown", (event) => {
  const key = { ArrowUp: "up", ArrowDown: "down" }[event.key];
  if (!key || event.isComposing || !event.target.matches(".rb-field-integer input")) return;
  event.preventDefault();
  press(event.target, key);
});
