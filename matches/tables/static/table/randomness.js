// This browser's part in the shuffles.
import { recall, remember } from "./stored.js";

/** Call it only once the page holds the secret's hash, so that the server was bound to its secret first. */
export function ownRandomness() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // The first that a seat sends stands, so a reload must show the same.
  const key = `entropy.${location.pathname}`;
  const entropy = recall("sessionStorage", key, fresh);
  remember("sessionStorage", key, entropy);
  return entropy;
}
