import catalogue from "config/findings.zh.json";
import { language } from "./preferences";

const entries = new Map(Object.entries(catalogue));

/** A finding's message or a default rule's description, as domain/gate/translation.cpp does for alerts. */
export function translated(message: string): string {
  if (language.get() === "en") return message;
  for (const [english, chinese] of entries) {
    if (message === english) return chinese;
    const [before = "", after] = english.split("{}");
    if (after === undefined || !message.startsWith(before) || !message.endsWith(after)) continue;
    const filling = message.slice(before.length, message.length - after.length);
    return chinese.replace("{}", () => entries.get(filling) ?? filling);
  }
  return message;
}
