// How this browser likes the page. Settings that change play are kept by the server instead.

/** @param {Storage} storage @param {string} key @returns {unknown} */
export const load = (storage, key) => JSON.parse(storage.getItem(key) ?? "null");
/** @param {Storage} storage @param {string} key @param {unknown} value */
export const save = (storage, key, value) => storage.setItem(key, JSON.stringify(value));

export const preferences = { turbo: false, sound: false, fourColour: false };
Object.assign(preferences, load(localStorage, "preferences"));

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  save(localStorage, "preferences", preferences);
  apply();
}

function apply() {
  document.documentElement.classList.toggle("four-colour", preferences.fourColour);
}

apply();
