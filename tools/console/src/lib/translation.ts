import reasons from "config/reasons.json";
import descriptions from "config/rules.zh.json";
import faults from "./faults.zh.json";
import { t } from "./preferences";
import { term } from "./terms";
import type { Reason } from "./types";

const byCode = new Map(Object.entries(reasons).map(([code, { zh }]) => [code, zh]));

const byEnglish = new Map([
  ...Object.entries({ ...descriptions, ...faults }),
  ...Object.values(reasons).map(({ en, zh }): [string, string] => [en, zh]),
]);

/** A whole text that is stored without a code, such as a default rule's description. */
export const translated = (text: string) => t(text, byEnglish.get(text) ?? text);

/** Codes whose values are the API's own words, such as a role or a stage. */
const withTerms = [
  "by_operator",
  "role_too_low",
  "no_such_entry",
  "entry_exists",
  "cannot_write",
  "questions_fail",
  "questions_set_aside",
  "above_owner",
];

/** A place in the rule base, such as `field "buyer": name`. */
const placeInTerms = (place: string) =>
  place.replace(/(?<=^|: )\w+(?=$|: | "| \d)/g, term).replaceAll(": ", "：");

/** A reason in the reader's language. */
export function worded(reason: Reason | string): string {
  if (typeof reason === "string") return translated(reason);
  const { message, code = "", values = [] } = reason;
  const filling = values.map((value, index) => {
    if (typeof value !== "string") return worded(value);
    if (code === "labelled") return index === 0 ? placeInTerms(value) : translated(value);
    return withTerms.includes(code) && (index === 0 || code === "role_too_low") ? term(value) : value;
  });
  const chinese = byCode.get(code)?.replace(/\{\}/g, () => filling.shift() ?? "");
  return chinese === undefined ? translated(message) : t(message, chinese);
}

/** It is stored as a sentence, such as "the description is empty". */
export function discardReason(text: string): string {
  const [, field, rest = ""] = /^the (\w+) (.*)$/.exec(text) ?? [];
  const counted = byEnglish.get(rest.replace(/\d+/, "{}"))?.replace("{}", /\d+/.exec(rest)?.[0] ?? "");
  return counted ? t(text, `${field} ${counted}`) : translated(text);
}

const counters: [RegExp, string][] = [
  [/(\d+) of (\d+) calls/g, "调用 $1/$2"],
  [/(\d+) (?:calls |claims )?in flight/g, "$1 个进行中"],
  [/(\d+) questions/g, "$1 个问题"],
  [/(\d+) a minute/g, "每分钟 $1 次"],
  [/(\d+) messages read/g, "已读取 $1 条消息"],
  [/(\d+) links/g, "$1 个连接"],
  [/, paused\b/g, "，已暂停"],
  [/: down\b/g, "：无法送达"],
];

/** An actor gives its counters as English words. */
export const actorSummary = (text: string) =>
  t(
    text,
    counters.reduce((said, [english, chinese]) => said.replace(english, chinese), text),
  );

/** The file or request that brought a row, with its line. */
export function arrivalName({ file, line }: { file: string; line: number }): string {
  const sender = /^a request from (.*)$/.exec(file)?.[1];
  return sender ? t(`${file}, line ${line}`, `${sender} 的请求，第 ${line} 行`) : `${file}:${line}`;
}
