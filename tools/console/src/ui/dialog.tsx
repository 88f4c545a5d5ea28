import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../lib/preferences";
import { route } from "../lib/route";
import { store } from "../lib/store";
import { Button } from "./parts";

export type Size = "small" | "medium" | "large";
type Content = { id: number; title: string; body: ComponentChildren; size: Size };

const shown = store<Content[]>([]);
let lastId = 0;

export function openDialog(title: string, body: ComponentChildren, size: Size = "medium"): number {
  shown.set([...shown.get(), { id: ++lastId, title, body, size }]);
  return lastId;
}

export function closeDialog(id: number) {
  shown.set(shown.get().filter((each) => each.id !== id));
}

/** The browser's own modal dialog keeps the focus inside, closes on Escape and gives the focus back. */
function Dialog({ id, title, body, size }: Content) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("form :is(input, select, textarea, button):enabled")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={size} aria-label={title} onClose={() => closeDialog(id)}>
      <header>
        <h2>{title}</h2>
        <Button look="quiet" label={t("Close", "关闭")} run={() => closeDialog(id)}>
          ✕
        </Button>
      </header>
      {body}
    </dialog>
  );
}

export function Dialogs() {
  const { page, id } = route.use();
  useLayoutEffect(() => () => shown.set([]), [page, id]);
  return (
    <>
      {shown.use().map((each) => (
        <Dialog key={each.id} {...each} />
      ))}
    </>
  );
}
