// Runs in way-home.svg, which the 404 page embeds. Knowing its own address, it knows the site's.
for (const link of parent.document.querySelectorAll("a[data-path]")) {
  link.setAttribute("href", new URL(`../${link.getAttribute("data-path")}`, location.href).href);
}
