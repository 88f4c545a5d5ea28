import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { ApiError, isConflict, messageOf } from "../lib/api";
import { t } from "../lib/preferences";
import { worded } from "../lib/translation";
import type { Values } from "../lib/types";
import { Conflict, differingKeys } from "./conflict";
import { closeDialog, openDialog, type Size } from "./dialog";
import { type Field, type FieldList, Fields } from "./fields";
import { Button, type Children, Notice } from "./parts";
import { toast } from "./toast";

export interface FormProps<V extends Values> {
  initial: V;
  /** Changes that the form opens with, as if they had been typed. */
  typed?: Partial<V>;
  /** Reads the values again. With it, a conflict shows the other change and keeps the typing. */
  fresh?: () => Promise<V>;
  /** Runs as part of the form, so it may use hooks. */
  fields?: (values: V) => FieldList;
  below?: (values: V) => ComponentChildren;
  about?: string;
  verb?: string;
  danger?: boolean;
  size?: Size;
  /** `seen` holds the values that the edits began from. It may give a message, or null to say nothing. */
  submit: (values: V, seen: V) => Promise<unknown>;
}

const Holding = createContext<(isHeld: boolean) => void>(() => undefined);

/** Keeps the form around it from being submitted, as until its preview is shown. */
export function useHold(isHeld: boolean) {
  const hold = useContext(Holding);
  useLayoutEffect(() => hold(isHeld), [isHeld]);
}

/** Names a faulty value by its field's label. */
function explained(error: unknown, fields: Field[]): string {
  if (!(error instanceof ApiError) || error.reason.code !== "labelled") return messageOf(error);
  const [place, why = ""] = error.reason.values ?? [];
  const key = error.pointer?.split("/")[1] ?? String(place).split(".").at(-1);
  const field = fields.find((each) => each.key === key);
  return field ? `${field.label}${t(": ", "：")}${worded(why)}` : error.message;
}

function shownValue({ options }: Field, value: unknown): unknown {
  const named = (one: unknown) =>
    options?.find(([each]) => each === one)?.[1] ?? (one as Values | null)?.name ?? one;
  return Array.isArray(value) ? value.map(named) : named(value);
}

export function Form<V extends Values>(props: FormProps<V> & Children) {
  const [seen, setSeen] = useState({ values: props.initial, round: 0 });
  const [values, setValues] = useState<V>({ ...props.initial, ...props.typed });
  const [theirs, setTheirs] = useState<V>();
  const [isHeld, setHeld] = useState(false);
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      await props.submit(values, seen.values);
    } catch (failure) {
      const fresh = isConflict(failure) ? await props.fresh?.().catch(() => undefined) : undefined;
      if (fresh && differingKeys(fresh, seen.values).length) setTheirs(fresh);
      else setError(failure);
    }
    setBusy(false);
  };
  const goOnFrom = (fresh: V, keptKeys: string[]) => {
    setValues({ ...fresh, ...Object.fromEntries(keptKeys.map((key) => [key, values[key]])) });
    setSeen({ values: fresh, round: seen.round + 1 });
    setTheirs(undefined);
  };
  const fields = (props.fields?.(values) ?? []).filter((field): field is Field => Boolean(field));
  return (
    <form onSubmit={submit}>
      <div class="stack">
        {props.about && <p>{props.about}</p>}
        {props.fields && (
          <Fields key={seen.round} of={fields} values={values} set={(next) => setValues(next as V)} />
        )}
        <Holding.Provider value={setHeld}>{props.below?.(values)}</Holding.Provider>
      </div>
      <footer class="stack">
        {theirs && (
          <Conflict
            theirs={fields
              .filter(({ key }) => differingKeys(theirs, seen.values).includes(key))
              .map((field) => [field.label, shownValue(field, theirs[field.key])])}
            keep={() => goOnFrom(theirs, differingKeys(values, seen.values))}
            drop={() => goOnFrom(theirs, [])}
          />
        )}
        {error !== undefined && (
          <Notice tone="bad">
            {isConflict(error) && <strong>{t("Nothing was saved:", "未保存：")}</strong>}{" "}
            {explained(error, fields)}
          </Notice>
        )}
        <div class="row">
          {props.children}
          <button
            type="submit"
            class={props.danger ? "danger" : "primary"}
            aria-disabled={busy}
            disabled={isHeld || theirs !== undefined}
          >
            {props.verb ?? t("Save", "保存")}
          </button>
        </div>
      </footer>
    </form>
  );
}

/** A form in a dialog, which closes once it has been submitted. With no fields it asks for a confirmation. */
export function openForm<V extends Values>(title: string, props: FormProps<V>) {
  const submit = async (values: V, seen: V) => {
    const message = await props.submit(values, seen);
    closeDialog(dialog);
    if (message !== null) toast(typeof message === "string" ? message : t("Done.", "已完成。"));
  };
  const dialog = openDialog(
    title,
    <Form {...props} submit={submit}>
      <Button run={() => closeDialog(dialog)}>{t("Cancel", "取消")}</Button>
    </Form>,
    props.size ?? (props.fields ? "medium" : "small"),
  );
}

export function confirmDanger(verb: string, subject: string, about: string, submit: () => Promise<unknown>) {
  openForm(`${verb} ${subject}`, { initial: {}, about, verb, danger: true, submit });
}
