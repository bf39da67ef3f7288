// What this tab remembers through a reload.

import { token } from "./api.js";

// Ids mean nothing to another run of the server, which may have another catalog.
const key = (name) => `${name}:${token.slice(0, 8)}`;

export const recall = (name) => JSON.parse(sessionStorage.getItem(key(name))) ?? [];

export function store(name, list) {
  sessionStorage.setItem(key(name), JSON.stringify(list));
}
