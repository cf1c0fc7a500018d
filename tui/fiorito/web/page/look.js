// The page's colours and words follow the game's theme and language. The browser remembers them
// for the moments when no game is there to ask.

const KEY = "fiorito-look";
const root = document.documentElement;
const WORDS = JSON.parse(document.body.dataset.words);
const BROWSER_LANGUAGE = root.lang;

// Gives an element one of the sentences in pages.py, or none.
export function say(element, name) {
  element.dataset.says = name;
  element.textContent = WORDS[root.lang][name] ?? "";
}

export function setLook(look) {
  show(look);
  try {
    localStorage.setItem(KEY, JSON.stringify(look));
  } catch {
    // A browser that refuses cookies refuses this too.
  }
}

function show({ colours = {}, dark = true, language }) {
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour);
  root.style.colorScheme = dark ? "dark" : "light";
  root.lang = language in WORDS ? language : BROWSER_LANGUAGE;
  for (const element of document.querySelectorAll("[data-says]")) say(element, element.dataset.says);
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

show(remembered());
// The font is chosen for this field until the game names one, so that it seldom has to change.
export const { field: lastField = [9, 9] } = remembered();
