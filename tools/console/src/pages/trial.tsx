import { useState } from "preact/hooks";
import { asText, count } from "../lib/format";
import { useAnswer, useItems } from "../lib/load";
import { findingMarks } from "../lib/marks";
import { t } from "../lib/preferences";
import { plainOptions, term } from "../lib/terms";
import { worded } from "../lib/translation";
import type { DataType, Judgement, Values } from "../lib/types";
import { Fields } from "../ui/fields";
import { Badge, Button, Crawled, Facts, Loaded, Marked } from "../ui/parts";
import { Table } from "../ui/table";
import { Findings } from "./findings";

type Outcome = { tried: number; matched: number; items: (Judgement & { verdict_before?: string })[] };

function OnText({ field, judgement }: { field: string; judgement: Judgement }) {
  const findings = judgement.findings.filter((finding) => finding.field === field);
  const has = (wanted: string) => findings.some(({ action }) => action === wanted);
  const result = asText(judgement.record[field]);
  const text = asText(judgement.originals?.[field] ?? result);
  return (
    <div class="outcome stack">
      <Facts
        of={[
          [
            t("Verdict", "判定"),
            <Badge
              key="verdict"
              of={
                has("quarantine")
                  ? "quarantined"
                  : has("flag")
                    ? "flagged"
                    : result === text
                      ? "pass"
                      : "fixed"
              }
            />,
          ],
          [t("Before", "处理前"), <Marked key="before" text={text} marks={findingMarks(text, findings)} />],
          [t("After", "处理后"), <Crawled key="after" value={result} />],
        ]}
      />
      <Findings of={findings} />
    </div>
  );
}

function OnRecords({ outcome: { tried, matched, items }, rule }: { outcome: Outcome; rule: unknown }) {
  const own = ({ findings }: Judgement) => findings.filter((finding) => finding.rule === rule);
  return (
    <div class="outcome stack">
      <p>
        {t(
          `It acts on ${count(matched)} of the latest ${count(tried)} records.`,
          `最近 ${count(tried)} 条数据中命中 ${count(matched)} 条。`,
        )}
      </p>
      <Table
        rows={items}
        columns={[
          [
            term("record"),
            ({ record }) => asText(record.title ?? record.job_title ?? record.content).slice(0, 200),
            "main",
          ],
          [
            t("Found", "命中内容"),
            (item) =>
              own(item)
                .map(({ text, ...reason }) => text || worded(reason))
                .join(", "),
            "clip",
          ],
          [t("Now", "当前"), (item) => item.verdict_before && <Badge of={item.verdict_before} />],
          [
            t("Then", "保存后"),
            (item) => (
              <Badge
                of={
                  item.verdict !== "quarantined" && own(item).some(({ action }) => action === "flag")
                    ? "flagged"
                    : item.verdict
                }
              />
            ),
          ],
        ]}
      />
    </div>
  );
}

/** Judges pasted text as it is typed: by the saved rules, or by a draft alone. Empty lists allow any. */
export function Trial({ types, fields, draft }: { types: string[]; fields: string[]; draft?: Values }) {
  const [values, setValues] = useState<Values>({});
  const [onRecords, setOnRecords] = useState(false);
  const allTypes = useItems<DataType>("types");
  const hasField = (type: DataType) =>
    !fields.length || type.fields.some(({ name }) => fields.includes(name));
  const typeNames = types.length ? types : allTypes.filter(hasField).map(({ name }) => name);
  const type = typeNames.find((name) => name === values.type) ?? typeNames[0];
  const ownFields = (allTypes.find(({ name }) => name === type)?.fields ?? []).map(({ name }) => name);
  const fieldNames = ownFields.filter((name) => !fields.length || fields.includes(name));
  const field = fieldNames.find((name) => name === values.field) ?? fieldNames[0] ?? "";
  const text = asText(values.text);
  const rule = draft && { ...draft, id: draft.id || "draft" };
  const question = text ? { type, rule, field, text } : onRecords ? { rule } : null;
  const outcome = useAnswer<Outcome>("trials", question);
  return (
    <>
      <Fields
        values={{ type, field, text }}
        set={setValues}
        of={[
          typeNames.length > 1 && {
            key: "type",
            label: t("Try it on the type", "试运行的类型"),
            options: plainOptions(typeNames),
          },
          fieldNames.length > 1 && {
            key: "field",
            label: t("Try it on the field", "试运行的字段"),
            options: plainOptions(fieldNames),
          },
          {
            key: "text",
            label: t("Text to try", "试运行文本"),
            kind: "area",
            placeholder: t("Paste a value. Nothing is saved.", "粘贴一段文本，不会保存。"),
          },
        ]}
      />
      {draft && !question && (
        <div>
          <Button run={() => setOnRecords(true)}>
            {t("Try it on recent records", "在最近的数据上试运行")}
          </Button>
        </div>
      )}
      {question && (
        <Loaded from={outcome}>
          {(data) =>
            !text ? (
              <OnRecords outcome={data} rule={rule?.id} />
            ) : (
              data.items[0] && <OnText field={field} judgement={data.items[0]} />
            )
          }
        </Loaded>
      )}
    </>
  );
}
