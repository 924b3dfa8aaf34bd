// Sets up the table screen and the rulings page.
import { onPage } from "../core/page.js";
import { showStorageNotice } from "./notice.js";
import { holdPlace } from "./place.js";
import { RulingsForm } from "./rulings.js";
import { CharacterScreen } from "./screen.js";
import "./rulings.css";
import "./table.css";

function setUp(signal) {
  const notice = document.querySelector("[data-storage-notice]");
  if (notice) showStorageNotice(notice, signal);
  const character = document.querySelector("[data-character]");
  if (character) new CharacterScreen(character, signal);
  const switches = document.querySelector("form[data-rulings]");
  return switches && new RulingsForm(switches, signal);
}

onPage((signal) => {
  const blocks = [...document.querySelectorAll(".rb-table-screen > *")];
  // On the table screen, the query belongs to the calculators.
  if (blocks.length) holdPlace(blocks, () => setUp(signal), signal);
  else setUp(signal)?.followAddress();
});
