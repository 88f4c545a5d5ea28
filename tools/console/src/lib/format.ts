import { language, t } from "./preferences";
import { store } from "./store";

export const hourMs = 3_600_000;

export function count(value: number, decimals = 0): string {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
}

export function compact(value: number): string {
  return value.toLocaleString(language.get(), { notation: "compact", maximumFractionDigits: 1 });
}

export function percent(share: number): string {
  return `${count(100 * share, share < 0.1 ? 1 : 0)}%`;
}

export function money(value: number, currency = ""): string {
  const digits =
    value >= 1 || value === 0 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : undefined;
  return `${value.toLocaleString("en", digits ?? { maximumSignificantDigits: 3 })} ${currency}`.trim();
}

export function duration(ms: number): string {
  const units: [number, string][] = [
    [24 * hourMs, t("d", "天")],
    [hourMs, t("h", "小时")],
    [60_000, t("min", "分钟")],
    [1000, t("s", "秒")],
  ];
  const [size, name] = units.find(([each]) => ms >= each) ?? [1, "ms"];
  return `${count(ms / size, ms / size < 10 ? 1 : 0)} ${name}`;
}

/** How far the rule base's time zone is ahead of UTC. Records and alerts give their times in it too. */
export const zoneMinutes = store(8 * 60);

/** Such as UTC+8. */
export function zoneName(): string {
  const ahead = zoneMinutes.get();
  const [hours, minutes] = [Math.floor(Math.abs(ahead) / 60), Math.abs(ahead) % 60];
  return ahead ? `UTC${ahead < 0 ? "-" : "+"}${hours}${minutes ? `:${minutes}` : ""}` : "UTC";
}

/** 2025-03-09 18:05:00 */
export function wallTime(ms: number): string {
  return new Date(ms + zoneMinutes.get() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

export const time = (ms: number) => `${wallTime(ms)} ${zoneName()}`;

/** Of a day such as 2025-03-09. */
export const startOfDay = (day: string) => Date.parse(`${day}T00:00Z`) - zoneMinutes.get() * 60_000;

/** Any JSON value as people read it. */
export function asText(value: unknown): string {
  if (value == null) return "";
  if (Array.isArray(value)) return value.map(asText).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const same = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
