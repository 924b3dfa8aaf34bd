// On a narrow screen the menu is a drawer. A label opens it without JavaScript; this swaps the
// label for a button, which a keyboard can reach.
import { element } from "../core/dom.js";
import { closesOnBack } from "../core/overlay.js";
import { onPage } from "../core/page.js";

onPage((signal) => {
  const toggle = document.getElementById("__drawer");
  const menu = document.querySelector(".rb-menu");
  const label = document.querySelector(".rb-menu-button");
  const attributes = { type: "button", class: label.className, "aria-controls": menu.id };
  const button = element("button", attributes, ...label.childNodes);
  label.replaceWith(button);

  const close = () => {
    setOpen(false);
    button.focus();
  };
  const tellHistory = closesOnBack(close, signal);
  const setOpen = (isOpen) => {
    tellHistory(isOpen);
    toggle.checked = isOpen;
    button.setAttribute("aria-expanded", isOpen);
  };
  setOpen(false);
  const current = menu.querySelector("[aria-current]");
  if (current) menu.scrollTop = current.offsetTop - menu.clientHeight * 0.7;

  toggle.addEventListener("change", () => setOpen(toggle.checked));
  button.addEventListener("click", () => {
    setOpen(!toggle.checked);
    if (toggle.checked) (current ?? menu.querySelector("a")).focus();
  });
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && relatedTarget !== button && !menu.contains(relatedTarget)) setOpen(false);
  });
  document.addEventListener("rb:jump", () => setOpen(false), { signal });
  const closeOnEscape = ({ key }) => {
    if (key === "Escape" && toggle.checked) close();
  };
  document.addEventListener("keydown", closeOnEscape, { signal });
});
