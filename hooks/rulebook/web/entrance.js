// The root page's script: it goes on to the reader's last choice of script, or the browser's.
const SCRIPTS = ["zh-hant", "zh-hans"];

function lastChoice() {
  try {
    return SCRIPTS.find((script) => script === localStorage.getItem("rulebook.script"));
  } catch {
    return undefined;
  }
}

function browsersChoice() {
  const tags = [...navigator.languages, navigator.language];
  const language = tags.find((tag) => /^(zh|yue)\b/i.test(tag)) ?? "zh-Hant";
  if (/-hant\b/i.test(language)) return "zh-hant";
  if (/-hans\b/i.test(language)) return "zh-hans";
  return /^yue|-(tw|hk|mo)\b/i.test(language) ? "zh-hant" : "zh-hans";
}

location.replace(
  `${lastChoice() ?? browsersChoice()}/index.html${location.search}${location.hash}`,
);
