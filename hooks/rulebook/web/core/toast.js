const SHOWN_MS = 3000;
let timer;

/** Shows and announces a short confirmation. */
export function toast(message) {
  const region = document.querySelector(".rb-toast");
  region.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => region.replaceChildren(), SHOWN_MS);
}
