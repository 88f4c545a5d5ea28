import { useEffect, useRef, useState } from "preact/hooks";
import { change, itemPath, request } from "../lib/api";
import { asText } from "../lib/format";
import { useGet } from "../lib/load";
import { spanMarks } from "../lib/marks";
import { t } from "../lib/preferences";
import { itemsOf, optionNames, placesIn, wordsOf } from "../lib/schema";
import { noOption, plainOptions, term } from "../lib/terms";
import { worded } from "../lib/translation";
import type { DataType, Extraction, SchemaField, Values } from "../lib/types";
import { fromTyping } from "../lib/values";
import type { Field } from "../ui/fields";
import { openForm } from "../ui/form";
import { Badge, Button, Card, Facts, Marked, Nothing } from "../ui/parts";

function shown(value: unknown): string {
  if (typeof value === "boolean") return value ? t("Yes", "是") : t("No", "否");
  if (typeof value !== "object" || value === null) return asText(value);
  const keys = Object.keys(value).join();
  if (/^(amount,(up_to,)?currency(,up_to)?|name,city,code)$/.test(keys)) return wordsOf(value);
  return Object.entries(value)
    .filter(([, each]) => itemsOf(each).length)
    .map(([key, each]) => `${key}: ${itemsOf(each).map(shown).join(", ")}`)
    .join(" · ");
}

interface Props {
  of: Extraction;
  original: Values;
  correct?: (name: string) => unknown;
}

/** The values beside their source. Pressing a field's name leaves only its words highlighted. */
export function Extracted({
  of: { fields = {}, evidence = {}, decided_by = {}, findings },
  original,
  correct,
}: Props) {
  const [chosen, choose] = useState<string>();
  const source = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (chosen) source.current?.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  const places = Object.keys(fields).flatMap((name) =>
    placesIn(evidence[name]).map((place) => ({ ...place, title: name })),
  );
  const marked = (key: string) => {
    const text = asText(original[key]);
    const own = places.filter(({ field, title }) => field === key && title === (chosen ?? title));
    return <Marked text={text} marks={spanMarks(text, own, "flag")} />;
  };
  const notesOn = (name: string) => [
    ...(JSON.stringify(evidence[name] ?? "").includes('"written_by":"model"')
      ? [t("The model's own words are not checked.", "模型撰写的内容未经核实。")]
      : []),
    ...findings
      .filter(({ rule, field }) => rule === "extract" && field.split(".")[0] === name)
      .map((finding) => `${finding.field} ${worded(finding)}`),
  ];
  const entry = ([name, value]: [string, unknown]) => (
    <li key={name} aria-label={name} aria-current={name === chosen}>
      <Button
        look="small"
        disabled={!placesIn(evidence[name]).some(({ span }) => span)}
        run={() => choose(name === chosen ? undefined : name)}
      >
        {name}
      </Button>
      <div>
        {itemsOf(value).map((item, index) => (
          <p key={index} class="text">
            {shown(item)}
          </p>
        ))}
        {!itemsOf(value).length && <Nothing />}
        {notesOn(name).map((note) => (
          <p key={note} class="muted text">
            {note}
          </p>
        ))}
      </div>
      <div class="row">
        {decided_by[name] && <Badge of={decided_by[name]} />}
        {correct && (
          <Button look="quiet" run={() => correct(name)}>
            {t("Correct", "修正")}…
          </Button>
        )}
      </div>
    </li>
  );
  return (
    <div class="columns top">
      <ul class="values">{Object.entries(fields).map(entry)}</ul>
      <div ref={source}>
        <Facts code of={[...new Set(places.map(({ field }) => field))].map((key) => [key, marked(key)])} />
      </div>
    </div>
  );
}

const isFlat = ({ fields = [] }: SchemaField) => fields.every(({ type, many }) => type !== "object" && !many);

function inputFor(field: SchemaField): Omit<Field, "key" | "label"> {
  const { type, many, fields = [] } = field;
  if (type === "object") {
    const columns = fields.map((member) => ({ ...inputFor(member), key: member.name, label: member.name }));
    return isFlat(field) ? { kind: "rows", columns } : { kind: "area", hint: "JSON" };
  }
  const options = plainOptions(optionNames(field));
  if (many) return type === "choice" ? { kind: "picks", options } : { kind: "lines" };
  if (type === "choice") return { options: [noOption(), ...options] };
  if (type === "boolean") return { options: [noOption(), ["true", shown(true)], ["false", shown(false)]] };
  return { kind: type === "passage" || type === "written" ? "area" : "text" };
}

function inWords(field: SchemaField, value: unknown): unknown {
  const { fields } = field;
  const one = (item: unknown) =>
    fields
      ? Object.fromEntries(
          fields.map((each) => [each.name, inWords(each, (item as Values | null)?.[each.name])]),
        )
      : wordsOf(item);
  return field.many || fields ? itemsOf(value).map(one) : one(value);
}

function correctValue(path: string, field: SchemaField, extraction: Extraction) {
  const isJson = !isFlat(field);
  const formOf = ({ fields }: Extraction): Values => {
    const expected = fields?.[field.name] ?? null;
    const words = inWords(field, expected);
    return { expected, value: isJson ? JSON.stringify(words, null, 1) : words };
  };
  openForm(`${t("Correct", "修正")} ${field.name}`, {
    initial: formOf(extraction),
    fresh: async () => formOf(await request<Extraction>("GET", path)),
    about: t(
      "No model replaces your value. The row is delivered again, and any field that it lacks is asked for.",
      "模型不会覆盖你的值。这条数据会重新推送，尚缺的字段会一并抽取。",
    ),
    fields: () => [{ ...inputFor(field), key: "value", label: field.name, wide: true }],
    async submit({ value, expected }) {
      const given = isJson ? fromTyping(field.name, asText(value), {}) : value;
      await change("PATCH", path, { field: field.name, value: given === "" ? null : given, expected });
      return t("Saved.", "已保存。");
    },
  });
}

/** Of a stored record or posting, if it has any. */
export function ExtractedCard(props: { rows: string; id: string; type: string; original: Values }) {
  const path = `${itemPath(props.rows, props.id)}/result`;
  const type = useGet<DataType>(props.type ? itemPath("types", props.type) : null).data;
  const result = useGet<Extraction & { state: string }>(type?.extract ? path : null, 5000).data;
  if (!result?.fields) return null;
  const correct = (name: string) => {
    const field = type?.extract?.fields.find((each) => each.name === name);
    if (!field) throw new Error(t("The schema no longer has this field.", "抽取方案中已没有这个字段。"));
    correctValue(path, field, result);
  };
  return (
    <Card title={term("extract")}>
      <Extracted
        of={result}
        original={props.original}
        correct={result.state === "replaced" ? undefined : correct}
      />
    </Card>
  );
}
