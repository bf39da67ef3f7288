// Calls to the server.

import { emit } from "./events.js";
import { inPageWords } from "./messages.js";

// This file's own address is /page/TOKEN/core/api.js.
export const token = new URL(import.meta.url).pathname.split("/")[2];

class ApiError extends Error {
  name = "ApiError";

  constructor(message, status, code) {
    super(message);
    Object.assign(this, { status, code });
  }
}

export const NO_ANSWER = "tagkin is not answering. Check that it is still running.";

const MESSAGES = {
  401: "tagkin was restarted. Open the new address that it printed.",
  413: "That file is too large.",
};

function explanation(status, detail) {
  if (status in MESSAGES) return MESSAGES[status];
  if (typeof detail !== "string") return "tagkin failed. Its terminal has the details.";
  return inPageWords(detail);
}

/** Query parameters from an object, in which a list repeats and an empty value is left out. */
export function toParams(values = {}) {
  const params = new URLSearchParams();
  for (const [name, value] of values instanceof URLSearchParams ? values : Object.entries(values)) {
    for (const each of [value].flat()) if ((each ?? "") !== "") params.append(name, each);
  }
  return params;
}

/** An address that carries the token, for an image or a download. */
export function link(path, values) {
  const params = toParams(values);
  params.set("token", token);
  return `/api/${path}?${params}`;
}

async function call(path, values, { headers, ...options }) {
  let response, reply;
  try {
    response = await fetch(`/api/${path}?${toParams(values)}`, {
      ...options,
      headers: { ...headers, Authorization: `Bearer ${token}`, Prefer: "return=representation" },
    });
    const isJson = response.headers.get("Content-Type") === "application/json";
    reply = isJson && response.status !== 204 ? await response.json() : null;
  } catch (error) {
    if (error.name === "AbortError") throw error;
    emit("disconnected");
    throw new ApiError(NO_ANSWER, 0);
  }
  if (response.status === 401) emit("disconnected");
  if (response.ok) return reply;
  throw new ApiError(explanation(response.status, reply?.detail), response.status, reply?.code);
}

export const get = (path, values, signal) => call(path, values, { signal });

export const remove = (path, values) => call(path, values, { method: "DELETE" });

export function send(method, path, body = {}, signal = undefined) {
  const headers = { "Content-Type": "application/json" };
  return call(path, {}, { method, headers, signal, body: JSON.stringify(body) });
}

/** A `companion` is a second file, sent behind the first. */
export function upload(method, path, file, values = {}, companion = undefined) {
  const both = companion && { companion: companion.name, size: file.size };
  const body = companion ? new Blob([file, companion]) : file;
  return call(path, { ...values, ...both, name: file.name }, { method, body });
}
