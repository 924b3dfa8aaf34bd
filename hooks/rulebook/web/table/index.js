// Sets up the table screen and the rulings page.
import { onPage } from "../core/page.js";
import { showStorageNotice } from "./notice.js";
import { RulingsForm } from "./rulings.js";
import { CharacterScreen } from "./screen.js";
import "./rulings.css";
import "./table.css";

onPage((signal) => {
  const notice = document.querySelector("[data-storage-notice]");
  if (notice) showStorageNotice(notice, signal);
  const character = document.querySelector("[data-character]");
  if (character) new CharacterScreen(character, signal);
  const switches = document.querySelector("form[data-rulings]");
  const rulings = switches && new RulingsForm(switches, signal);
  // On the table screen, the query belongs to the calculators.
  if (!document.querySelector("form[data-calculator]")) rulings?.followAddress();
});
