import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { asText } from "../lib/format";
import { t } from "../lib/preferences";
import type { Option } from "../lib/terms";
import type { Values } from "../lib/types";
import { Button } from "./parts";

export interface Field {
  key: string;
  label: string;
  /** `lines` and `picks` hold a list of texts, and `rows` a list of objects. With options, the default is a menu. */
  kind?: "text" | "password" | "area" | "number" | "date" | "check" | "lines" | "picks" | "rows";
  options?: Option[];
  /** Of `rows`, with the values of a new row. */
  columns?: Field[];
  blank?: Values;
  hint?: string;
  placeholder?: string;
  autocomplete?: string;
  required?: boolean;
  locked?: boolean;
  wide?: boolean;
  /** Lines keep the spaces at their ends. */
  verbatim?: boolean;
  /** In place of an input. */
  control?: (value: unknown, set: (value: unknown) => void) => ComponentChildren;
  /** Further values to set when this one changes. */
  resets?: Values;
}

type Props = { field: Field; value: unknown; set: (value: unknown) => void; id?: string };

function Lines({ field, value, set, id }: Props) {
  const [text, setText] = useState(() => ((value ?? []) as string[]).join("\n"));
  const typed = (next: string) => {
    setText(next);
    const lines = next.split("\n").filter((line) => line.trim());
    set(field.verbatim ? lines : lines.map((line) => line.trim()));
  };
  return (
    <textarea
      id={id}
      rows={Math.min(7, Math.max(2, text.split("\n").length))}
      placeholder={field.placeholder ?? t("One a line", "每行一个")}
      spellcheck={false}
      value={text}
      onInput={(event) => typed(event.currentTarget.value)}
    />
  );
}

function Picks({ field, value, set }: Props) {
  const picked = (value ?? []) as string[];
  const options = field.options ?? [];
  const labelled = (name: string) => options.find(([each]) => each === name) ?? ([name, name] as Option);
  const isLong = options.length > 40;
  const unlisted = picked.filter((name) => isLong || !options.includes(labelled(name)));
  const more: Field = { key: "", label: t("Add", "添加"), options: [["", "+"], ...options] };
  return (
    <fieldset class="picks" aria-label={field.label}>
      {[...(isLong ? [] : options), ...unlisted.map(labelled)].map(([name, label]) => {
        const others = picked.filter((each) => each !== name);
        const checked = others.length < picked.length;
        return (
          <label key={name}>
            <input
              type="checkbox"
              checked={checked}
              onChange={() => set(checked ? others : [...others, name])}
            />
            {label}
          </label>
        );
      })}
      {isLong && <Input field={more} value="" set={(name) => set([...new Set([...picked, name])])} />}
    </fieldset>
  );
}

function Rows({ field, value, set }: Props) {
  const rows = (value ?? []) as Values[];
  const columns = field.columns ?? [];
  const replace = (index: number, ...by: Values[]) =>
    set(rows.flatMap((row, at) => (at === index ? by : [row])));
  return (
    <fieldset aria-label={field.label}>
      <table class="rows">
        <thead hidden={!rows.length}>
          <tr>
            {columns.map((column) => (
              <th key={column.key}>{column.label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column.key}>
                  <Input
                    field={column}
                    value={row[column.key]}
                    set={(next) => replace(index, { ...row, [column.key]: next })}
                  />
                </td>
              ))}
              <td>
                <Button look="quiet" label={t("Remove", "移除")} run={() => replace(index)}>
                  ✕
                </Button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Button look="quiet" run={() => set([...rows, { ...field.blank }])}>
        + {t("Add a row", "添加一行")}
      </Button>
    </fieldset>
  );
}

function Input(props: Props) {
  const { field, value, set, id } = props;
  const { kind, options } = field;
  if (field.control) return <div class="stack">{field.control(value, set)}</div>;
  if (kind === "lines") return <Lines {...props} />;
  if (kind === "picks") return <Picks {...props} />;
  if (kind === "rows") return <Rows {...props} />;
  const common = {
    id,
    "aria-label": id ? undefined : field.label,
    required: field.required,
    disabled: field.locked,
  };
  if (kind === "check") {
    return (
      <input {...common} type="checkbox" checked={value === true} onChange={() => set(value !== true)} />
    );
  }
  const text = asText(value);
  if (options) {
    const choose = (chosen: string) => set(options.find(([each]) => String(each) === chosen)?.[0]);
    return (
      <select
        {...common}
        value={value === undefined ? options[0]?.[0] : text}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {options.map(([each, label]) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  const typing = {
    ...common,
    value: text,
    placeholder: field.placeholder,
    onInput: ({ currentTarget: { value: typed } }: { currentTarget: { value: string } }) =>
      set(kind !== "number" ? typed : typed === "" ? null : Number(typed)),
  };
  if (kind === "area") return <textarea {...typing} rows={Math.min(10, 3 + Math.floor(text.length / 120))} />;
  return <input {...typing} type={(kind ?? "text") as "text"} autocomplete={field.autocomplete ?? "off"} />;
}

function Labelled(props: Omit<Props, "id">) {
  const id = useId();
  const { kind, label, hint, wide } = props.field;
  const isWide = wide ?? (kind === "area" || kind === "picks" || kind === "rows");
  return (
    <div class={`field ${isWide ? "wide" : ""} ${kind === "check" ? "check" : ""}`}>
      <label for={id}>{label}</label>
      <Input {...props} id={id} />
      {hint && <small class="muted">{hint}</small>}
    </div>
  );
}

/** A false entry is a field that does not apply just now. */
export type FieldList = (Field | false | undefined)[];

export function Fields({
  of,
  values,
  set,
}: {
  of: FieldList;
  values: Values;
  set: (values: Values) => void;
}) {
  return (
    <div class="fields">
      {of.map(
        (field) =>
          field && (
            <Labelled
              key={field.key}
              field={field}
              value={values[field.key]}
              set={(value) => set({ ...values, ...field.resets, [field.key]: value })}
            />
          ),
      )}
    </div>
  );
}
