import { useState } from "preact/hooks";
import { asText, same, time } from "../lib/format";
import { usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { type Query, route } from "../lib/route";
import { term, termOptions } from "../lib/terms";
import type { AuditEntry, Schema, Values } from "../lib/types";
import { Filters } from "../ui/filters";
import { Badge, Button, Empty, Header, Loaded, Time } from "../ui/parts";
import { type Column, List, Table } from "../ui/table";

const isBlank = (value: unknown) => ["", "{}"].includes(asText(value));

/** They serve the machine, or repeat another key in numbers. */
const unshown =
  /^(version|versions|position|created_ms|seen_ms|step|category_id|industry_id|company_id|skill_tag_ids|regions|category_is_fallback)$/;

const keyName = (key: string) => (key === "check" ? t("Check", "校验方法") : term(key));

/** An index field or an extracted one, with the settings that it has. A rule names its fields only. */
function fieldInWords(field: Values | string): string {
  if (typeof field === "string") return field;
  const { name, type, ...rest } = field;
  const settings = Object.entries(rest)
    .filter(([, value]) => value)
    .map(([key, value]) => (value === true ? term(key) : `${term(key)} = ${asText(readable(key, value))}`));
  return `${name} (${[type, ...settings].join(", ")})`;
}

/** A record's own fields keep their names. */
function readable(key: string, value: unknown): unknown {
  if (typeof value === "boolean") return value ? t("Yes", "是") : t("No", "否");
  if (value && key.endsWith("_ms")) return time(Number(value));
  if (["state", "role", "action", "date_order", "salary_period", "kind"].includes(key) && value)
    return term(typeof value === "number" ? `kind_${value}` : String(value));
  if (key === "fields" && Array.isArray(value)) return value.map(fieldInWords);
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if (key === "extract") {
    const { fields, ...rest } = value as Schema;
    return [...(readable("", rest) as string[]), ...fields.map(fieldInWords)];
  }
  const isOwn = ["edits", "fills", "defaults", "of"].includes(key);
  return Object.entries(value as Values).map(([name, each]) =>
    isOwn ? `${name} = ${asText(each)}` : `${keyName(name)} = ${asText(readable(name, each))}`,
  );
}

/** Of two lists, only the entries that one has and the other lacks. */
function difference(before: unknown, after: unknown): [string, string] {
  if (!Array.isArray(before) || !Array.isArray(after)) return [asText(before), asText(after)];
  const only = (list: unknown[], other: unknown[]) => {
    const known = new Set(other.map(asText));
    return asText(list.filter((each) => !known.has(asText(each))));
  };
  const [gone, added] = [only(before, after), only(after, before)];
  return gone || added ? [gone, added] : [asText(before), asText(after)];
}

function Changes({ before, after }: AuditEntry) {
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) =>
      !unshown.test(key) &&
      !same(before?.[key], after?.[key]) &&
      ![before?.[key], after?.[key]].every(isBlank),
  );
  return (
    <div class="changes">
      {keys.map((key) => {
        const [gone, added] = difference(readable(key, before?.[key]), readable(key, after?.[key]));
        return (
          <span key={key}>
            <span class="muted">{keyName(key)}</span> {gone && <del>{gone}</del>}{" "}
            {added && <ins>{added}</ins>}
          </span>
        );
      })}
    </div>
  );
}

const columns = (...subject: Column<AuditEntry>[]): Column<AuditEntry>[] => [
  [t("When", "时间"), (entry) => <Time ms={entry.at_ms} />],
  [t("Who", "操作人"), (entry) => entry.who],
  [term("action"), (entry) => <Badge of={entry.action} />],
  ...subject,
  [t("Changes", "变更内容"), (entry) => <Changes {...entry} />, "wrap"],
];

const unchanged = () => <Empty title={t("Nobody has changed anything yet", "还没有任何变更")} />;

const nameColumn = (): Column<AuditEntry> => [
  term("name"),
  ({ name }) => (name === "bulk" ? term(name) : name),
  "clip",
];

/** The changes to entries of the rule base, for a dialog. */
export function History({
  path,
  query,
  undo,
}: {
  path: string;
  query?: Query;
  undo?: (entry: AuditEntry) => unknown;
}) {
  const [cursor, setCursor] = useState<string | null>();
  const action = (entry: AuditEntry) =>
    undo && (
      <Button look="quiet" run={() => undo(entry)}>
        {t("Undo", "撤销")}
      </Button>
    );
  return (
    <Loaded from={usePage<AuditEntry>(path, { ...query, cursor })}>
      {({ items, next }) => (
        <>
          <Table
            rows={items}
            rowKey={({ id }) => id}
            columns={[...columns(nameColumn()), ["", action, "actions"]]}
            empty={unchanged()}
          />
          {next && <Button run={() => setCursor(next)}>{t("Older", "更早")}</Button>}
        </>
      )}
    </Loaded>
  );
}

export function Audit({ title }: { title: string }) {
  const { kind, name, who, cursor } = route.use().query;
  const ruleBase = ["rule", "type", "source", "push_interface", "rule_base"];
  const data = ["anomaly", "duplicate", "record", "posting", "job", "company"];
  const kinds = termOptions(...ruleBase, "person", "token", ...data, "actor", "stage");
  return (
    <>
      <Header title={title} about={t("Who changed what.", "谁在何时改了什么。")} />
      <Filters
        of={[
          ["kind", t("Kind", "对象类型"), kinds],
          ["name", term("name")],
          ["who", t("Who", "操作人")],
        ]}
      />
      <List
        from={usePage<AuditEntry>("audit", { kind, name, who, cursor })}
        filtered={Boolean(kind || name || who)}
        columns={columns([t("Kind", "对象类型"), (entry) => term(entry.kind)], nameColumn())}
        empty={unchanged()}
      />
    </>
  );
}
