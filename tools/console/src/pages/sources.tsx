import { t } from "../lib/preferences";
import { noOption, type Option, term, termOptions } from "../lib/terms";
import type { Source } from "../lib/types";
import type { Field } from "../ui/fields";
import { Chips, Empty } from "../ui/parts";
import { type Collection, CollectionPage } from "./collection";

export type Pair = { field: string; value: string };

export const pairsField = (key: string, label: string, names?: Option[]): Field => ({
  key,
  label,
  kind: "rows",
  blank: { field: "", value: "" },
  columns: [
    { key: "field", label: term("field"), required: true, options: names },
    { key: "value", label: t("Value", "值") },
  ],
});

const toObject = (pairs: unknown) =>
  Object.fromEntries((pairs as Pair[]).map(({ field, value }) => [field.trim(), value]));

const sources = (): Collection<Source> => ({
  path: "sources",
  kind: "source",
  key: "name",
  editor: "operator",
  addLabel: t("Add a source", "新增来源"),
  about: t(
    "What a site's records do not say themselves: owner, time zone, date order.",
    "补充数据本身没有的信息：负责人、时区、日期顺序等。",
  ),
  blank: { defaults: [{ field: "owner_id", value: "" }], date_order: "unknown", salary_period: "" },
  columns: [
    [term("name"), (source) => <strong>{source.name}</strong>],
    [t("Domains", "域名"), (source) => <Chips of={source.domains} most={4} />],
    [
      t("Defaults", "默认值"),
      ({ defaults }) => <Chips of={Object.entries(defaults).map((pair) => pair.join(" = "))} />,
      "wrap",
    ],
    [t("Time zone", "时区"), (source) => source.time_zone],
  ],
  empty: (
    <Empty title={t("No sources yet", "还没有来源")}>
      {t(
        "Add one to tie a site's domains to the person who crawls it.",
        "新增来源，把站点域名和负责采集的人关联起来。",
      )}
    </Empty>
  ),
  fields: () => [
    { key: "name", label: term("name"), required: true },
    { key: "time_zone", label: t("Time zone", "时区"), placeholder: "Asia/Shanghai" },
    {
      key: "date_order",
      label: t("Date order", "日期顺序"),
      options: termOptions("unknown", "day_first", "month_first", "year_first"),
    },
    {
      key: "salary_period",
      label: t("A bare salary is for one", "未注明的薪资周期"),
      options: [noOption(), ...termOptions("hour", "day", "week", "month", "year")],
    },
    {
      key: "domains",
      label: t("Domains", "域名"),
      kind: "lines",
      wide: true,
      hint: t("Each covers its subdomains.", "包含其子域名。"),
    },
    {
      ...pairsField("defaults", t("Values for empty fields", "空字段的默认值")),
      hint: t(
        "Such as owner_id, collector_id, site_id and site_name.",
        "例如 owner_id、collector_id、site_id、site_name。",
      ),
    },
  ],
  toForm: (source) => ({
    ...source,
    defaults: Object.entries(source.defaults).map(([field, value]) => ({ field, value })),
  }),
  fromForm: (values) => ({
    ...values,
    defaults: toObject((values.defaults as Pair[]).filter(({ value }) => value)),
  }),
});

export function Sources({ title }: { title: string }) {
  return <CollectionPage title={title} of={sources()} />;
}
