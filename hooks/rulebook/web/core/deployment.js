// What depends on the books. It has a file of its own with a fixed name, so that an edit to a book
// leaves the site's script as it was, and with it every page that names that script.
import { isServed } from "./site.js";

const address = document.querySelector("script[data-rb-deployment]").src;
const ownScript = document.querySelector("script[data-rb-site]").src;
const isForThisScript = (given) => Boolean(given) && ownScript.endsWith(given.script);

/**
 * `{id, script, search}`, as site/web.py wrote it. Read its members at need: they may change. It
 * is empty until refreshed if the file did not load, or a cache gave another script's.
 */
export const deployment = isForThisScript(globalThis.rulebookDeployment)
  ? globalThis.rulebookDeployment
  : {};

const pagesId = deployment.id;
let hostsId = pagesId;

/** Whether the host was last seen with another deployment than the one that this tab loaded. */
export const isReplaced = () => hostsId !== pagesId;

/**
 * Asks the host again, and resolves to whether `deployment` changed. It does not where the host
 * has a new script too: its data is for that script, so only `reloadIfReplaced` helps.
 */
export async function refreshDeployment() {
  const latest = isServed && (await fetchDeployment());
  if (!latest) return false;
  hostsId = latest.id;
  if (!isForThisScript(latest) || latest.id === deployment.id) return false;
  Object.assign(deployment, latest);
  return true;
}

async function fetchDeployment() {
  try {
    // This also renews the cached copy, which the next full load of a page will run.
    const text = await (await fetch(address, { cache: "no-cache" })).text();
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return null;
  }
}
