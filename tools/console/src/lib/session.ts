import { caller, expired, hasStatus, reload, request } from "./api";
import { same, zoneMinutes } from "./format";
import type { Caller } from "./types";

const followEveryMs = 5000;

/** It is named beside each time, so one that is out of date misleads nobody. */
export async function readTimeZone() {
  const zone = await request<{ offset_minutes: number }>("GET", "time-zone").catch(() => undefined);
  if (zone) zoneMinutes.set(zone.offset_minutes);
}

export function enter(who: Caller) {
  caller.set(who);
  expired.set(false);
  reload();
}

export function leave() {
  caller.set(null);
  expired.set(false);
}

/** Keeps the caller's role current. Throws if the first answer is neither a person nor a refusal. */
export async function followSession() {
  const read = async () => {
    const who = await request<Caller>("GET", "session");
    if (caller.get() !== null && (expired.get() || !same(who, caller.get()))) enter(who);
  };
  setInterval(() => caller.get() && !document.hidden && read().catch(() => undefined), followEveryMs);
  await read().catch((error) => {
    leave();
    if (!hasStatus(error, 401)) throw error;
  });
}
