import { useState } from "preact/hooks";
import { itemPath, request } from "../lib/api";
import { asText, count } from "../lib/format";
import { useAnswer } from "../lib/load";
import { t } from "../lib/preferences";
import { plainOptions } from "../lib/terms";
import type { Extraction, Price, Values } from "../lib/types";
import { Fields } from "../ui/fields";
import { Button, Loaded, Notice } from "../ui/parts";
import { PriceLine } from "../ui/steps";
import { Extracted } from "./extracted";

type Tried = { tried: number; price: Price | null };
type Outcome = Tried & { items: (Extraction & { id: string | null; original: Values })[] };

function Found({ price, items, isStale }: Outcome & { isStale: boolean }) {
  return (
    <>
      <div class="row muted">
        {t("The last try:", "上次试运行：")} <PriceLine of={price} />
        {isStale && t("It was made before your latest changes.", "之后你又做了修改。")}
      </div>
      {items.map(({ id, original, ...extraction }) => (
        <div key={id} class="outcome stack">
          {id && <strong class="text">{`#${id} ${asText(original.title ?? original.job_title)}`}</strong>}
          <Extracted of={extraction} original={original} />
        </div>
      ))}
    </>
  );
}

/** Checks and prices a draft as it is typed. The model is asked only at the press of a button. */
export function SchemaTrial({ type, schema }: { type: string; schema: Values | null }) {
  const [values, setValues] = useState<Values>({ text: "", count: "3" });
  const [last, setLast] = useState<{ asked: string; outcome: Outcome }>();
  const path = `${itemPath("types", type)}/schema-trials`;
  const question = values.text ? { schema, text: values.text } : { schema, count: values.count };
  const forecast = useAnswer<Tried>(path, schema && { ...question, dry_run: true });
  const asked = JSON.stringify(question);
  const run = async () => setLast({ asked, outcome: await request<Outcome>("POST", path, question) });
  const offer = ({ tried, price }: Tried) => (
    <Notice tone={tried ? "info" : "plain"}>
      <div class="row spread">
        <div>
          {!values.text &&
            t(`Recent records to try: ${count(tried)}`, `可试运行的最近数据：${count(tried)} 条`)}
          {price ? (
            <PriceLine of={price} />
          ) : (
            <p>
              {t(
                "No model is asked, so only labelled values such as “budget: 850万元” are found.",
                "未使用模型，只能找到“预算：850万元”这类带标签的值。",
              )}
            </p>
          )}
        </div>
        <Button disabled={forecast.busy || !tried} run={run}>
          {t("Try it", "试运行")}
        </Button>
      </div>
    </Notice>
  );
  return (
    <div class="tryout stack">
      <Fields
        values={values}
        set={setValues}
        of={[
          {
            key: "text",
            label: t("Text to try", "试运行文本"),
            kind: "area",
            placeholder: t(
              "Paste a text, or leave this empty to try recent records. Nothing is saved.",
              "粘贴一段文本；留空则使用最近的数据。不会保存。",
            ),
          },
          !values.text && {
            key: "count",
            label: t("Recent records", "最近的数据条数"),
            options: plainOptions(["1", "3", "10", "20"]),
          },
        ]}
      />
      {schema && <Loaded from={forecast}>{offer}</Loaded>}
      {last && <Found {...last.outcome} isStale={last.asked !== asked} />}
    </div>
  );
}
