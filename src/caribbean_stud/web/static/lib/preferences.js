// How this browser likes the page. Settings that change play are kept by the server instead.

export const load = (storage, key) => JSON.parse(storage.getItem(key));
export const save = (storage, key, value) => storage.setItem(key, JSON.stringify(value));

export const preferences = { turbo: false, sound: false, fourColour: false, ...load(localStorage, "preferences") };

export function prefer(changes) {
  Object.assign(preferences, changes);
  save(localStorage, "preferences", preferences);
  apply();
}

function apply() {
  document.documentElement.classList.toggle("four-colour", preferences.fourColour);
}

apply();
