import { useLayoutEffect, useRef } from "preact/hooks";
import { store } from "../lib/store";

const shown = store<{ text: string; tone: string } | null>(null);
let timer: number | undefined;

export function toast(text: string, tone: "good" | "bad" = "good") {
  shown.set({ text, tone });
  clearTimeout(timer);
  timer = setTimeout(() => shown.set(null), tone === "bad" ? 10_000 : 4000);
}

export function Toast() {
  const message = shown.use();
  const element = useRef<HTMLDivElement>(null);
  // Only the latest thing in the browser's top layer lies above an open dialog.
  useLayoutEffect(() => {
    element.current?.togglePopover?.(false);
    element.current?.togglePopover?.(true);
  }, [message]);
  return (
    <div ref={element} popover="manual" class="toast" aria-live="polite">
      {message && <div class={`notice ${message.tone}`}>{message.text}</div>}
    </div>
  );
}
