import { change, itemPath, may, request } from "../lib/api";
import { count } from "../lib/format";
import { useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { route } from "../lib/route";
import { type Option, plainOptions, term, termOptions } from "../lib/terms";
import { translated } from "../lib/translation";
import type { Check, DataType, Rule, Values } from "../lib/types";
import { openDialog } from "../ui/dialog";
import type { FieldList } from "../ui/fields";
import { confirmDanger, openForm } from "../ui/form";
import { Badge, Button, Chips, Empty } from "../ui/parts";
import type { Column } from "../ui/table";
import { type Collection, CollectionPage, openEditor } from "./collection";
import { typeName, useTypeOptions } from "./data_types";
import { Suggestions } from "./suggestions";
import { Trial } from "./trial";

function useFields(values: Values): FieldList {
  const rule = values as Rule;
  const checks = useItems<Check>("checks");
  const check = checks.find(({ name }) => name === rule.check);
  const types = useItems<DataType>("types");
  const bound = types.filter(({ name }) => (rule.types.length ? rule.types.includes(name) : name !== "job"));
  const fieldNames = new Set(bound.flatMap(({ fields }) => fields.map(({ name }) => name)));
  return [
    { key: "id", label: term("name"), required: true },
    { key: "description", label: term("description") },
    {
      key: "check",
      label: t("Check", "校验方法"),
      options: checks.map(({ name, kind }): Option => [name, `${term(`kind_${kind}`)} · ${name}`]),
      hint: check && t(check.english, check.chinese),
      resets: { action: undefined, limit: null },
    },
    { key: "action", label: term("action"), options: termOptions(...(check?.actions ?? [])) },
    {
      key: "types",
      label: t("Data types (none: all but job)", "数据类型（不选即除岗位外的全部）"),
      kind: "picks",
      options: types.map((type): Option => [type.name, typeName(type)]),
    },
    {
      key: "fields",
      label: check?.needs_fields
        ? term("fields")
        : t("Fields (none: the check's own choice)", "字段（不选则由校验方法决定）"),
      kind: "picks",
      options: plainOptions([...fieldNames]),
    },
    (check?.keywords || rule.keywords.length > 0) && {
      key: "keywords",
      label: t("Keywords", "关键词"),
      kind: "lines",
      wide: !check?.patterns,
    },
    (check?.patterns || rule.patterns.length > 0) && {
      key: "patterns",
      label: t("Patterns (RE2)", "正则表达式（RE2）"),
      kind: "lines",
      verbatim: true,
    },
    Boolean(check?.limit) && {
      key: "limit",
      label: t("Limit", "阈值"),
      kind: "number",
      hint: t(check?.limit ?? "", ""),
      placeholder: String(check?.default_limit || ""),
    },
    { key: "enabled", label: term("enabled"), kind: "check" },
  ];
}

/** The kind follows from the check, which may have been changed. */
const withoutKind = ({ kind: _kind, ...rule }: Values) => rule;

function warningWithout({ check, enabled }: Rule): string | undefined {
  if (check !== "not_empty" || !enabled) return undefined;
  return t(
    "Without this rule, records with empty fields are accepted and pushed, whatever their type says.",
    "没有这条规则，即使数据类型规定不可为空，字段为空的数据也会通过并被推送。",
  );
}

function Switch({ rule }: { rule: Rule }) {
  const save = () => change("PUT", itemPath("rules", rule.id), { ...rule, enabled: !rule.enabled });
  const warning = warningWithout(rule);
  const toggle = warning ? () => confirmDanger(t("Turn off", "停用"), rule.id, warning, save) : save;
  const label = rule.enabled
    ? t(`Turn off ${rule.id}`, `停用 ${rule.id}`)
    : t(`Turn on ${rule.id}`, `启用 ${rule.id}`);
  return (
    <Button
      look={rule.enabled ? "switch on" : "switch"}
      label={label}
      disabled={!may("operator")}
      run={toggle}
    />
  );
}

function Words({ rule: { keywords, patterns } }: { rule: Rule }) {
  const words = [...keywords, ...patterns];
  return words.length ? <span title={words.slice(0, 50).join("  ")}>{count(words.length)}</span> : null;
}

export const ruleColumns = (...more: Column<Rule>[]): Column<Rule>[] => [
  [t("On", "启用"), (rule) => <Switch rule={rule} />],
  [
    term("rule"),
    (rule) => (
      <span title={translated(rule.description)}>
        <strong>{rule.id}</strong> <span class="muted">{translated(rule.description)}</span>
      </span>
    ),
    "main",
  ],
  [t("Kind", "类别"), (rule) => term(`kind_${rule.kind}`)],
  ...more,
  [t("Keywords", "关键词"), (rule) => <Words rule={rule} />, "number"],
  [term("action"), (rule) => <Badge of={rule.action} />],
];

export const rules = (): Collection<Rule> => ({
  path: "rules",
  kind: "rule",
  key: "id",
  editor: "operator",
  addLabel: t("Add a rule", "新增规则"),
  about: t(
    "Fix what is certain, flag what is doubtful, quarantine what is unusable.",
    "确定的就修复，存疑的就标记，不可用的才隔离。",
  ),
  blank: { enabled: true, check: "contains", types: [], fields: [], keywords: [], patterns: [] },
  columns: ruleColumns(
    [
      term("type"),
      ({ types }) =>
        types.length ? <Chips of={types} most={2} /> : <span class="muted">{t("All", "全部")}</span>,
    ],
    [term("fields"), (rule) => <Chips of={rule.fields} most={2} />],
  ),
  empty: (
    <Empty title={t("No rules here", "这里没有规则")}>{t("Every value passes.", "所有取值都会通过。")}</Empty>
  ),
  fields: useFields,
  below: (values) => (
    <div class="tryout stack">
      <Trial
        types={values.types as string[]}
        fields={values.fields as string[]}
        draft={withoutKind(values)}
      />
    </div>
  ),
  fromForm: withoutKind,
  warning: warningWithout,
});

async function editOrderAndZone() {
  const fresh = async () => {
    const base = await request<Values & { rules: Rule[] }>("GET", "rule-base");
    return { base, time_zone: base.time_zone, order: base.rules.map(({ id }) => id) };
  };
  openForm(t("Order and time zone", "顺序与时区"), {
    initial: await fresh(),
    fresh,
    fields: () => [
      { key: "order", label: t("Fixes run in this order", "修复按此顺序执行"), kind: "lines" },
      { key: "time_zone", label: t("Times leave the gate in", "输出时间所用的时区"), required: true },
    ],
    async submit({ base, time_zone, order }, { order: ids }) {
      if ([...order].sort().join() !== [...ids].sort().join()) {
        throw new Error(t("List each rule exactly once.", "每条规则须恰好出现一次。"));
      }
      const ordered = order.map((id) => base.rules[ids.indexOf(id)]);
      await change("PUT", "rule-base", { ...base, time_zone, rules: ordered });
    },
  });
}

function suggest() {
  const offer = (rule: Values) => openEditor(rules(), undefined, rule);
  openDialog(
    t("Suggested rules", "规则建议"),
    <Suggestions first={route.get().query.type} offer={offer} />,
    "large",
  );
}

export function Rules({ title }: { title: string }) {
  const kinds = [1, 2, 3].map((kind): Option => [kind, term(`kind_${kind}`)]);
  return (
    <CollectionPage
      title={title}
      of={rules()}
      filters={[
        ["kind", t("Kind", "类别"), kinds],
        ["type", term("type"), useTypeOptions()],
      ]}
    >
      {may("operator") && <Button run={suggest}>{t("Suggested rules", "规则建议")}…</Button>}
      {may("admin") && <Button run={editOrderAndZone}>{t("Order and time zone", "顺序与时区")}…</Button>}
    </CollectionPage>
  );
}
