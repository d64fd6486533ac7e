// What a phone remembers. A browser that blocks cookies throws at any touch of its storage.

/** `storage` is "localStorage" or "sessionStorage". Gives null if nothing can be had. */
export function recall(storage, name) {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

export function remember(storage, name, value) {
  try {
    window[storage].setItem(name, value);
  } catch {
    // The page plays on, and forgets this when it is loaded again.
  }
}
