import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isConflict, messageOf, reload } from "../lib/api";
import { t } from "../lib/preferences";
import type { Values } from "../lib/types";
import { closeDialog, openDialog } from "./dialog";
import { type FieldList, Fields } from "./fields";
import { Button, type Children, Notice } from "./parts";
import { toast } from "./toast";

export interface FormProps<V extends Values> {
  initial: V;
  /** Runs as part of the form, so it may use hooks. */
  fields?: (values: V) => FieldList;
  below?: (values: V) => ComponentChildren;
  about?: string;
  verb?: string;
  danger?: boolean;
  /** May give a message that says what was done. */
  submit: (values: V) => Promise<unknown>;
}

export function Form<V extends Values>(props: FormProps<V> & Children) {
  const [values, setValues] = useState(props.initial);
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      await props.submit(values);
    } catch (failure) {
      setError(failure);
      if (isConflict(failure)) reload();
    }
    setBusy(false);
  };
  return (
    <form onSubmit={submit}>
      <div class="stack">
        {props.about && <p>{props.about}</p>}
        {props.fields && (
          <Fields of={props.fields(values)} values={values} set={(next) => setValues(next as V)} />
        )}
        {props.below?.(values)}
      </div>
      <footer class="stack">
        {error !== undefined && (
          <Notice tone="bad">
            {isConflict(error) && <strong>{t("Nothing was saved:", "未保存：")}</strong>} {messageOf(error)}
          </Notice>
        )}
        <div class="row">
          {props.children}
          <button type="submit" class={props.danger ? "danger" : "primary"} aria-disabled={busy}>
            {props.verb ?? t("Save", "保存")}
          </button>
        </div>
      </footer>
    </form>
  );
}

/** A form in a dialog, which closes once it has been submitted. With no fields it asks for a confirmation. */
export function openForm<V extends Values>(title: string, props: FormProps<V>) {
  const submit = async (values: V) => {
    const message = await props.submit(values);
    closeDialog(dialog);
    toast(typeof message === "string" ? message : t("Done.", "已完成。"));
  };
  const dialog = openDialog(
    title,
    <Form {...props} submit={submit}>
      <Button run={() => closeDialog(dialog)}>{t("Cancel", "取消")}</Button>
    </Form>,
    props.fields ? "medium" : "small",
  );
}

export function confirmDanger(verb: string, subject: string, about: string, submit: () => Promise<unknown>) {
  openForm(`${verb} ${subject}`, { initial: {}, about, verb, danger: true, submit });
}
