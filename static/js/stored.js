// What this browser keeps for the site. Storage may be off or full, and then nothing is kept.

export const KEPT_PADS = "kept-pads";
export const PUSH_FOR = "push-for";

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`courtpiece.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value Null removes it. */
export function store(name, value) {
  try {
    if (value === null) localStorage.removeItem(`courtpiece.${name}`);
    else localStorage.setItem(`courtpiece.${name}`, JSON.stringify(value));
  } catch {
    // As above.
  }
}
