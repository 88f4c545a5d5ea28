import { change } from "../lib/api";
import { count } from "../lib/format";
import { useAnswer } from "../lib/load";
import { t } from "../lib/preferences";
import type { Query } from "../lib/route";
import { noOption, plainOptions, term } from "../lib/terms";
import type { Anomaly, IndexField, Price, StepResult, Total, Values } from "../lib/types";
import { fromTyping } from "../lib/values";
import type { FieldList } from "../ui/fields";
import { openForm, useHold } from "../ui/form";
import { Button, Loaded, Notice } from "../ui/parts";
import { follow, PriceLine } from "../ui/steps";
import { Table, totalText } from "../ui/table";
import { type Pair, pairsField } from "./sources";

type Effect = { name: string; filled: number; overwritten: number; kept: number };
type Preview = {
  changed: number;
  seen_ms: number;
  sampled?: number;
  accepted?: number;
  fields?: Effect[];
  price?: Price | null;
};

const steps = (): [step: string, about: string][] => [
  [
    "check",
    t(
      "The rules judge them again, and those that are accepted go out.",
      "按当前规则重新校验，通过的数据会被推送。",
    ),
  ],
  ["push", t("They go out whatever the rules object to.", "无论规则是否通过，都会推送这些数据。")],
  ["dismiss", t("They are closed, and nothing is sent.", "关闭这些异常，不推送。")],
];

function Effects({ preview, ticked }: { preview: Preview; ticked: number }) {
  const { changed, sampled, accepted = 0, fields = [], price } = preview;
  const stale = ticked - changed;
  return (
    <div class="outcome stack">
      <strong>{t(`Anomalies that it touches: ${count(changed)}`, `将处理 ${count(changed)} 条`)}</strong>
      {stale > 0 && (
        <Notice tone="warn">
          {t(
            `Changed since you ticked them, and left alone: ${count(stale)}`,
            `勾选之后已有变动，将跳过 ${count(stale)} 条`,
          )}
        </Notice>
      )}
      {sampled !== undefined && (
        <>
          <p>
            {sampled < changed
              ? t(
                  `The rules would accept ${count(accepted)} of the first ${count(sampled)}.`,
                  `前 ${count(sampled)} 条中，规则会通过 ${count(accepted)} 条。`,
                )
              : t(
                  `The rules would accept ${count(accepted)} of them.`,
                  `其中规则会通过 ${count(accepted)} 条。`,
                )}
          </p>
          <Table
            rows={fields}
            columns={[
              [term("field"), (row) => <code>{row.name}</code>],
              [t("Filled", "填入"), (row) => count(row.filled), "number"],
              [t("Overwritten", "覆盖"), (row) => count(row.overwritten), "number"],
              [t("Left as it is", "保持不变"), (row) => count(row.kept), "number"],
            ]}
          />
          <PriceLine of={price} />
        </>
      )}
    </div>
  );
}

function DryRun({
  body,
  ticked,
  show,
}: {
  body: object | Error;
  ticked: number;
  show(preview: Preview): void;
}) {
  const preview = useAnswer<Preview>(
    "anomalies/bulk",
    body instanceof Error ? null : { ...body, dry_run: true },
  );
  useHold(preview.busy || !preview.data?.changed);
  if (body instanceof Error) return <Notice tone="bad">{body.message}</Notice>;
  if (preview.data) show(preview.data);
  return <Loaded from={preview}>{(data) => <Effects preview={data} ticked={ticked} />}</Loaded>;
}

interface Props {
  ticked: Anomaly[];
  filter: Query;
  total?: Total;
  /** Those that may be set. */
  fields: IndexField[];
  done(): void;
}

function ask(step: string, about: string, scope: string, { ticked, filter, fields, done }: Props) {
  const chosen = ticked.length
    ? { ids: ticked.map(({ id }) => id), versions: ticked.map(({ version }) => version) }
    : { filter };
  const typed = ({ field, value }: Pair) => [
    field,
    fromTyping(field, value, "", fields.find(({ name }) => name === field)?.type),
  ];
  const bodyOf = ({ pairs, overwrite }: Values) => {
    try {
      const values = Object.fromEntries((pairs as Pair[]).filter(({ field }) => field).map(typed));
      return { step, ...chosen, [overwrite ? "edits" : "fills"]: values };
    } catch (error) {
      return error as Error;
    }
  };
  const names = [noOption(), ...plainOptions([...new Set(fields.map(({ name }) => name))])];
  const formFields = ({ pairs }: Values): FieldList => [
    pairsField(
      "pairs",
      t("First fill these fields, where they are empty", "先填写这些字段（仅限空值）"),
      names,
    ),
    (pairs as Pair[]).length > 0 && {
      key: "overwrite",
      label: t("Also overwrite values that are there", "同时覆盖已有的值"),
      kind: "check",
      wide: true,
    },
  ];
  let shown: Preview | undefined;
  const show = (preview: Preview) => {
    shown = preview;
  };
  openForm<Values>(`${term(step)}${t(": ", "：")}${scope}`, {
    initial: { pairs: [] },
    about,
    verb: term(step),
    danger: step !== "check",
    fields: step === "dismiss" ? undefined : formFields,
    below: (values) => <DryRun body={bodyOf(values)} ticked={ticked.length} show={show} />,
    async submit(values) {
      const meant = ticked.length || shown?.changed;
      const result = await change<StepResult>("POST", "anomalies/bulk", {
        ...bodyOf(values),
        seen_ms: shown?.seen_ms,
      });
      done();
      return follow(term(step), step === "dismiss" ? { changed: result.changed } : result, meant);
    },
  });
}

/** Acts on the ticked rows or, with none, on all that match. */
export function Bulk(props: Props) {
  const { ticked, filter, total } = props;
  const state = term(String(filter.state ?? "open"));
  const all = total && filter.state ? `${totalText(total)} ` : "";
  const scope = ticked.length
    ? t(`${count(ticked.length)} selected`, `已选 ${count(ticked.length)} 条`)
    : t(
        `All ${all}that match and are ${state.toLowerCase()}`,
        `全部${all && ` ${all}条`}符合条件的${state}异常`,
      );
  return (
    <div class="row">
      <span class="muted">{scope}</span>
      {steps().map(([step, about]) => (
        <Button key={step} run={() => ask(step, about, scope, props)}>
          {term(step)}
        </Button>
      ))}
    </div>
  );
}
