import { t } from "./preferences";
import type { Values } from "./types";

// A record's values are typed as text, and go back in the type that they had or that their field declares.

export const isListOfTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((each) => typeof each === "string" && !each.includes("\n"));

/** Without what Winnow notes beside a record's extracted fields. */
export function ownFields({ _evidence, _decided_by, ...record }: Values): Values {
  return record;
}

export function toTyping(value: unknown): string {
  if (value == null) return "";
  if (isListOfTexts(value)) return value.join("\n");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function shapeOf(like: unknown, declared?: string): string {
  if (declared && ["integer", "number", "boolean"].includes(declared)) return declared;
  if (isListOfTexts(like)) return "list";
  // A declared text that arrived as something else is being repaired into a text.
  return like === null || declared ? "string" : typeof like;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Throws for a text that is no value of that type. */
export function fromTyping(key: string, text: string, like: unknown, declared?: string): unknown {
  const shape = shapeOf(like, declared);
  if (shape === "list")
    return text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const wanted: Record<string, [fits: (value: unknown) => boolean, name: string]> = {
    integer: [Number.isInteger, t("a whole number", "整数")],
    number: [Number.isFinite, t("a number", "数字")],
    boolean: [(value) => typeof value === "boolean", t("true or false", " true 或 false")],
    object: [(value) => typeof value === "object", t("JSON", " JSON")],
  };
  const [fits, name] = wanted[shape] ?? [];
  if (!fits) return text;
  if (!text.trim()) return null;
  const value = parsed(text);
  if (!fits(value)) throw new Error(t(`${key}: must be ${name}`, `${key}：必须是${name}`));
  // A number would round a 64-bit id.
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? text.trim() : value;
}
