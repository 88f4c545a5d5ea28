import { useState } from "preact/hooks";
import { itemPath } from "../lib/api";
import { count } from "../lib/format";
import { type Page, useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { term } from "../lib/terms";
import type { Rule, Values } from "../lib/types";
import { Fields } from "../ui/fields";
import { Button, Empty, Loaded } from "../ui/parts";
import { Table } from "../ui/table";
import { useTypeOptions } from "./data_types";

type Suggestion = { site: string; records: number; site_records: number; examples: string[]; rule: Rule };

/** What recurs on a site, each with a rule that deletes it. `offer` opens that rule's form. */
export function Suggestions({ first, offer }: { first?: string; offer: (rule: Values) => void }) {
  const options = useTypeOptions().filter(([name]) => name !== "job");
  const [{ type = options[0]?.[0] }, set] = useState<Values>({ type: first });
  const found = useGet<Page<Suggestion>>(type ? `${itemPath("types", String(type))}/suggestions` : null);
  const isTail = ({ fields }: Rule) => fields.includes("title");
  const place = ({ rule }: Suggestion) => (isTail(rule) ? t("Title tail", "标题后缀") : t("Line", "正文行"));
  const words = ({ rule }: Suggestion) => rule.description.slice(rule.description.indexOf(": ") + 2);
  const add = (each: Suggestion) =>
    offer({
      ...each.rule,
      types: [type],
      description: t(each.rule.description, `${each.site} 的${place(each)}：${words(each)}`),
    });
  return (
    <>
      <div class="padded stack">
        <p>
          {t(
            "Title tails and lines that recur on one site in the latest 2,000 records, and that no rule removes yet.",
            "最近 2,000 条数据中，在同一站点反复出现、且尚未被规则去除的标题后缀和正文行。",
          )}
        </p>
        <Fields of={[{ key: "type", label: term("type"), options }]} values={{ type }} set={set} />
      </div>
      <Loaded from={found.busy ? { busy: true } : found}>
        {({ items }) => (
          <Table
            rows={items}
            rowKey={({ rule }) => rule.id}
            columns={[
              [term("site"), ({ site }) => site, "clip"],
              [t("Where", "位置"), place],
              [t("Text", "内容"), words, "wrap"],
              [
                t("Records", "出现次数"),
                (each) => `${count(each.records)} / ${count(each.site_records)}`,
                "number",
              ],
              [t("Such as", "例如"), ({ examples }) => examples[0], "clip"],
              [
                "",
                (each) => (
                  <Button look="quiet" run={() => add(each)}>
                    {term("add")}…
                  </Button>
                ),
                "actions",
              ],
            ]}
            empty={<Empty title={t("Nothing recurs", "没有发现反复出现的内容")} />}
          />
        )}
      </Loaded>
    </>
  );
}
