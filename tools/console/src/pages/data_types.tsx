import { change, may } from "../lib/api";
import { count } from "../lib/format";
import { useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { href } from "../lib/route";
import { noOption, type Option, plainOptions, term } from "../lib/terms";
import type { DataType, IndexField, Person, PushInterface, StepResult, Values } from "../lib/types";
import type { Field, FieldList } from "../ui/fields";
import { openForm } from "../ui/form";
import { Button, Chips, Notice } from "../ui/parts";
import { follow } from "../ui/steps";
import { type Collection, CollectionPage } from "./collection";

export const typeName = ({ name, label }: { name: string; label: string }) => t(name, label || name);

export const typeOptions = (types: DataType[]) => types.map((type): Option => [type.name, typeName(type)]);

export const useTypeOptions = () => typeOptions(useItems<DataType>("types"));

type Kept = { type: string; push_interface: string; count: number };

function sendKept({ type, push_interface, count: rows }: Kept) {
  const verb = t("Send them", "推送这些数据");
  openForm(verb, {
    initial: {},
    about: t(
      `${count(rows)} of ${type} go to ${push_interface}.`,
      `将把 ${count(rows)} 条 ${type} 数据推送到 ${push_interface}。`,
    ),
    verb,
    submit: async () => follow(term("push"), await change<StepResult>("POST", "kept/send", { type })),
  });
}

/** Records that were accepted before their type had a push interface. */
export function KeptOffers() {
  const offers = useItems<Kept>(may("operator") ? "kept" : null).map((kept) => (
    <Notice key={kept.type} tone="warn">
      <div class="row spread">
        {t(
          `Accepted records of ${kept.type} that were never sent: ${count(kept.count)}`,
          `${kept.type} 有 ${count(kept.count)} 条已通过的数据从未推送`,
        )}
        <Button run={() => sendKept(kept)}>{t("Send them", "推送这些数据")}…</Button>
      </div>
    </Notice>
  ));
  return <>{offers}</>;
}

export function useNames(path: "people" | "sources" | "push-interfaces"): Option[] {
  return plainOptions(
    useItems<Person | PushInterface>(may("operator") ? path : null).map(({ name }) => name),
  );
}

const blankField: IndexField = { name: "", type: "text", length: 0, nullable: true, key: false };

const indexFieldColumns = (): Field[] => [
  { key: "name", label: term("name"), required: true },
  {
    key: "type",
    label: t("Type", "类型"),
    options: plainOptions(["text", "url", "time", "integer", "number", "boolean"]),
  },
  { key: "length", label: t("Length", "长度"), kind: "number", placeholder: t("any", "不限") },
  { key: "nullable", label: term("nullable"), kind: "check" },
  { key: "key", label: term("key"), kind: "check" },
];

function useFields(values: Values): FieldList {
  const names = (values.fields as IndexField[]).map(({ name }) => name).filter(Boolean);
  return [
    { key: "name", label: term("name"), required: true },
    { key: "label", label: t("Label", "显示名称") },
    { key: "index", label: t("Search index", "索引名称") },
    { key: "group_id", label: term("exe_group_id"), kind: "number" },
    {
      key: "push_interface",
      label: term("push_interface"),
      options: [noOption(t("None: keep for export", "无：保留以供导出")), ...useNames("push-interfaces")],
    },
    { key: "window_days", label: t("De-duplication window, in days", "排重窗口（天）"), kind: "number" },
    {
      key: "unique",
      label: t("Compare records that have the same", "排重依据字段"),
      kind: "picks",
      options: plainOptions(names),
    },
    (values.unique as string[]).length > 0 && {
      key: "drop_reprints",
      label: term("drop_reprints"),
      kind: "check",
      wide: true,
    },
    { key: "owners", label: t("Responsible people", "负责人"), kind: "picks", options: useNames("people") },
    {
      key: "fields",
      label: t("Index fields", "索引字段"),
      kind: "rows",
      columns: indexFieldColumns(),
      blank: { ...blankField, length: null },
    },
  ];
}

export const dataTypes = (): Collection<DataType> => ({
  path: "types",
  kind: "type",
  key: "name",
  editor: "operator",
  addLabel: t("Add a data type", "新增数据类型"),
  about: t(
    "Each has its index fields, its destination and one de-duplication rule.",
    "每种类型有自己的索引字段、推送目标和一条排重规则。",
  ),
  blank: { fields: [{ ...blankField, name: "title", length: null }], window_days: 30, unique: [] },
  columns: [
    [term("name"), (type) => <a href={href("tree", { type: type.name })}>{type.name}</a>],
    [t("Label", "显示名称"), (type) => type.label],
    [t("Search index", "索引名称"), (type) => type.index],
    [term("fields"), (type) => count(type.fields.length), "number"],
    [term("kind_4"), (type) => <Chips of={type.deduplication?.fields ?? []} />],
    [term("push_interface"), (type) => type.push_interface],
    [t("Responsible people", "负责人"), (type) => <Chips of={type.owners} />, "wrap"],
  ],
  fields: useFields,
  toForm: ({ deduplication, fields, ...type }) => ({
    ...type,
    fields: fields.map((field) => ({ ...field, length: field.length || null })),
    unique: deduplication?.fields ?? [],
    window_days: deduplication?.window_days ?? 30,
  }),
  fromForm: ({ unique, window_days, fields, group_id, drop_reprints, ...type }) => ({
    ...type,
    drop_reprints: Boolean(drop_reprints) && (unique as string[]).length > 0,
    group_id: group_id ?? undefined,
    fields: (fields as Values[]).map((field) => ({ ...field, length: field.length ?? undefined })),
    deduplication: (unique as string[]).length
      ? { fields: unique, window_days: window_days ?? undefined }
      : null,
  }),
});

export function DataTypes({ title }: { title: string }) {
  return <CollectionPage title={title} of={dataTypes()} notices={<KeptOffers />} />;
}
