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
  return (
    <div class="toast" aria-live="polite">
      {message && <div class={`notice ${message.tone}`}>{message.text}</div>}
    </div>
  );
}
