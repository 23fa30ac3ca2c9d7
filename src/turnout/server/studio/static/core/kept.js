// What outlives a reload, in this tab only.

export function kept(name, fallback) {
  const key = `turnout.${name}`;
  return {
    get: () => JSON.parse(sessionStorage.getItem(key)) ?? fallback,
    set: (value) => sessionStorage.setItem(key, JSON.stringify(value)),
    forget: () => sessionStorage.removeItem(key),
  };
}

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
