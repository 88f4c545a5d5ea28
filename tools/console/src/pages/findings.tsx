import { asText } from "../lib/format";
import { findingMarks, type Mark } from "../lib/marks";
import { t } from "../lib/preferences";
import { href } from "../lib/route";
import { worded } from "../lib/translation";
import type { Finding, Values } from "../lib/types";
import { Badge, Crawled, Facts, Marked, Notice, type Tone } from "../ui/parts";

export function Findings({ of }: { of: Finding[] }) {
  if (!of.length) return <p class="muted">{t("No rule objects.", "没有规则提出异议。")}</p>;
  return (
    <ul class="findings">
      {of.map(({ rule, field, action, text, ...reason }) => (
        <li key={`${rule} ${field} ${reason.message}`}>
          <Badge of={action} />
          <span>
            {field && <code>{field}</code>} {worded(reason)} {text && <mark class={action}>{text}</mark>}
          </span>
          {rule && <a href={href("rules", { q: rule })}>{rule}</a>}
        </li>
      ))}
    </ul>
  );
}

/** What has become of one row, in a sentence. */
export function Fate({ of }: { of: string }) {
  const sentences: Record<string, [Tone, string]> = {
    checking: ["info", t("It waits to be judged.", "正在等待校验。")],
    extracting: [
      "info",
      t("It is accepted, and waits for its extracted fields.", "已通过，正在等待抽取字段。"),
    ],
    held: ["warn", t("It is held, and has not been sent.", "它被隔离，尚未推送。")],
    duplicate: [
      "warn",
      t("It repeats an earlier one, so it was not sent.", "它与之前的数据重复，因此没有推送。"),
    ],
    parked: [
      "warn",
      t(
        "It is parked after failing again and again, and has not been sent.",
        "它多次失败后被搁置，尚未推送。",
      ),
    ],
    pushing: ["info", t("It is accepted, and waits for its destination.", "已通过，正在等待推送。")],
    pushed: ["good", t("Its destination has taken it.", "已推送到目标。")],
    kept: [
      "info",
      t("It is accepted, and kept for export. It has not been pushed.", "已通过，保留以供导出，尚未推送。"),
    ],
    exported: ["good", t("It has been exported.", "已导出。")],
    replaced: ["plain", t("A newer version has taken its place.", "已被新版本取代。")],
    written: ["good", t("It has become a job.", "已入库为职位。")],
    posting: ["info", t("It went on as a posting.", "已转为岗位继续处理。")],
  };
  const [tone, sentence] = sentences[of] ?? ["plain", t("It is no longer stored.", "已不再保存。")];
  return <Notice tone={tone}>{sentence}</Notice>;
}

/** A record's fields, with the text that the findings object to highlighted. */
export function Highlighted(props: { record: Values; findings: Finding[]; more?: Record<string, Mark[]> }) {
  const keys = new Set([...Object.keys(props.record), ...props.findings.map(({ field }) => field)]);
  keys.delete("");
  const shown = (key: string) => {
    const text = asText(props.record[key]);
    const own = props.findings.filter(({ field }) => field === key);
    const marks = [...findingMarks(text, own), ...(props.more?.[key] ?? [])];
    if (marks.length) return <Marked text={text} marks={marks} />;
    if (!text && own[0]) return <mark class={own[0].action}>{t("empty", "空")}</mark>;
    return <Crawled value={props.record[key]} />;
  };
  return <Facts code of={[...keys].map((key) => [key, shown(key)])} />;
}
