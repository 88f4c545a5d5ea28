import { change, itemPath } from "../lib/api";
import { count } from "../lib/format";
import { type Page, useAnswer, useGet, useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { draftOf, type FieldDraft, type SchemaDraft, schemaOf } from "../lib/schema";
import { plainOptions, term } from "../lib/terms";
import type { DataType, Price, Schema, StepResult, Values } from "../lib/types";
import type { FieldList } from "../ui/fields";
import { openForm } from "../ui/form";
import { Button, Chips, Header } from "../ui/parts";
import { follow, StepForecast } from "../ui/steps";
import { List } from "../ui/table";
import { type Collection, openEditor, openHistoryOf } from "./collection";
import { dataTypes, typeName } from "./data_types";
import { reprocess } from "./postings";
import { FieldDrafts } from "./schema_editor";
import { SchemaTrial } from "./schema_trial";

type Draft = DataType & SchemaDraft;

function useFields(values: Values): FieldList {
  const { name, fields, declared } = values as Draft;
  const shipped = useItems<{ name: string; schema: Schema }>("schemas");
  return [
    { key: "about", label: term("about"), wide: true },
    {
      key: "from",
      label: t("Fields to read (none: all that hold text)", "读取的字段（不选即全部文本字段）"),
      kind: "picks",
      options: plainOptions(fields.map((field) => field.name)),
    },
    {
      key: "declared",
      label: term("extract"),
      wide: true,
      control: (value, set) => (
        <>
          <FieldDrafts drafts={value as FieldDraft[]} set={set} ofJobs={name === "job"} />
          {!declared.length && (
            <div class="row">
              <span class="muted">{t("Or start from an example:", "或从示例开始：")}</span>
              {shipped.map((each) => (
                <Button key={each.name} look="small" run={() => set(draftOf(each.schema).declared)}>
                  {each.name}
                </Button>
              ))}
            </div>
          )}
        </>
      ),
    },
  ];
}

/** The data types, edited only in their `extract` blocks. */
const schemas = (): Collection<DataType> => ({
  ...dataTypes(),
  size: "large",
  fields: useFields,
  below: (values) => <SchemaTrial type={String(values.name)} schema={schemaOf(values as Draft)} />,
  toForm: ({ extract, ...type }) => ({ ...type, ...draftOf(extract) }),
  fromForm(values) {
    const { about: _about, from: _from, declared: _declared, ...type } = values;
    return { ...type, extract: schemaOf(values as Draft) };
  },
});

function bringUpToDate({ name }: DataType) {
  if (name === "job") return reprocess([]);
  const path = `${itemPath("types", name)}/reprocess`;
  const verb = t("Bring up to date", "补抽已有数据");
  let version: string | undefined;
  function Forecast() {
    const found = useAnswer<{ changed: number; price: Price | null; version: string }>(path, {
      dry_run: true,
    });
    version = found.data?.version;
    return (
      <StepForecast from={found}>
        {(rows) => t(`Records to deliver again: ${count(rows)}`, `将重新推送 ${count(rows)} 条`)}
      </StepForecast>
    );
  }
  openForm(`${verb}${t(": ", "：")}${name}`, {
    initial: {},
    about: t(
      "The model is asked only for the fields that are new or changed. People's values stay.",
      "只抽取新增或改动过的字段，人工修正的值会保留。",
    ),
    verb,
    below: () => <Forecast />,
    submit: async () => follow(verb, await change<StepResult>("POST", path, { version })),
  });
}

export function Extraction({ title }: { title: string }) {
  const actions = (type: DataType) => (
    <>
      {type.extract && (
        <Button look="quiet" run={() => bringUpToDate(type)}>
          {t("Bring up to date", "补抽已有数据")}…
        </Button>
      )}
      <Button look="quiet" run={() => openEditor(schemas(), type)}>
        {term("edit")}
      </Button>
      <Button look="quiet" run={() => openHistoryOf(schemas(), type)}>
        {t("History", "历史")}
      </Button>
    </>
  );
  return (
    <>
      <Header
        title={title}
        about={t(
          "Fields that a model finds in each accepted record. Code checks every value against the text.",
          "由模型从每条通过的数据中抽取字段，每个值都经代码与原文核对。",
        )}
      />
      <List
        from={useGet<Page<DataType>>("types")}
        rowKey={({ name }) => name}
        columns={[
          [term("type"), (type) => <strong>{typeName(type)}</strong>],
          [
            term("extract"),
            (type) => <Chips of={type.extract?.fields.map(({ name }) => name) ?? []} />,
            "wrap",
          ],
          ["", actions, "actions"],
        ]}
      />
    </>
  );
}
