import { siteUrl } from "./site.js";

/** Resolves to what `data_script` in assets.py wrote at `path`. It works from file:// too. */
export function loadData(path) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.onload = script.onerror = () => {
      script.remove();
      if ("payload" in script) resolve(script.payload);
      else reject(new Error(`${path} is missing or damaged`));
    };
    script.src = siteUrl(path);
    document.head.append(script);
  });
}
