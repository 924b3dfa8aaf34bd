import { onPage } from "../core/page.js";

onPage(() => document.querySelector("[data-print]")?.addEventListener("click", () => print()));
