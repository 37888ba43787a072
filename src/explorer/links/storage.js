// What the tab remembers across a reload. A browser may refuse to keep anything, and the page then does without.

/** @param {string} name @param {string | null} text `null` forgets it. */
export function remember(name, text) {
  try {
    if (text === null) sessionStorage.removeItem(`fractald ${name}`);
    else sessionStorage.setItem(`fractald ${name}`, text);
  } catch {
    // Storage is full or switched off.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(`fractald ${name}`);
  } catch {
    return null;
  }
}
