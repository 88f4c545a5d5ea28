import { t } from "./preferences";
import { store } from "./store";
import { worded } from "./translation";
import type { Caller, Reason, Role } from "./types";

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly reason: Reason,
    /** Into what was sent, for a fault in the rule base. */
    readonly pointer?: string,
  ) {
    super(worded(reason));
  }
}

/** Undefined until the server has said, and null for nobody. */
export const caller = store<Caller | null | undefined>(undefined);

/** The session has ended under an open console, which keeps its page until the person has logged in again. */
export const expired = store(false);

const roles: Role[] = ["crawler", "collector", "operator", "admin"];

/** Only decides what is shown. The server enforces roles. */
export function may(least: Role): boolean {
  const role = caller.get()?.role;
  return role !== undefined && roles.indexOf(role) >= roles.indexOf(least);
}

/** Counts changes. Whatever is on the page is loaded again after each. */
export const revision = store(0);

export function reload() {
  revision.set(revision.get() + 1);
}

export const apiUrl = (path: string) => `api/v1/${path}`;

export const itemPath = (collection: string, name: string) => `${collection}/${encodeURIComponent(name)}`;

export async function respond(method: string, path: string, body?: unknown, signal?: AbortSignal) {
  const response = await fetch(apiUrl(path), {
    method,
    signal,
    headers: { "X-Requested-With": "winnow", "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, {
      message: t("Winnow does not answer. Is it running?", "无法连接 Winnow，它还在运行吗？"),
    });
  });
  if (response.ok) return response;
  if (response.status === 401 && caller.get()) expired.set(true);
  const { error, pointer, ...coded } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, { ...coded, message: error ?? `HTTP ${response.status}` }, pointer);
}

/** A crawled record may hold a 64-bit id, which a number would round. */
function keepingDigits(_key: string, value: unknown, context?: { source?: string }) {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
    ? (context?.source ?? value)
    : value;
}

export async function request<T>(method: string, path: string, body?: unknown, signal?: AbortSignal) {
  const response = await respond(method, path, body, signal);
  return (response.status === 204 ? undefined : JSON.parse(await response.text(), keepingDigits)) as T;
}

/** A request that changes something. If someone else came first, the page is loaded again too. */
export async function change<T>(method: string, path: string, body?: unknown): Promise<T> {
  try {
    const reply = await request<T>(method, path, body);
    reload();
    return reply;
  } catch (error) {
    if (isConflict(error) || hasStatus(error, 404)) reload();
    throw error;
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.status === status;

export const isConflict = (error: unknown) => hasStatus(error, 409);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export async function download(path: string, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await respond("GET", path)).blob());
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
