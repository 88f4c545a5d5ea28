import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../lib/api";
import { asText, count, wallTime, zoneName } from "../lib/format";
import type { Loading } from "../lib/load";
import type { Mark } from "../lib/marks";
import { t } from "../lib/preferences";
import { term } from "../lib/terms";
import { toast } from "./toast";

export type Children = { children?: ComponentChildren };
export type Tone = "good" | "warn" | "bad" | "info" | "plain";

const tones: [Tone, string[]][] = [
  ["good", ["pass", "resolved", "over", "written", "complete", "add", "pushed", "exported"]],
  [
    "info",
    ["fix", "fixed", "checking", "extracting", "in_progress", "edit", "admin", "person", "pushing", "kept"],
  ],
  ["warn", ["flag", "flagged", "open", "discarded", "unlisted", "duplicate"]],
  ["bad", ["quarantine", "quarantined", "park", "parked", "delete", "held"]],
];

/** Shows the term `of`, in its own colour, unless told otherwise. */
export function Badge({ of = "", tone, children }: Children & { of?: string; tone?: Tone }) {
  const colour = tone ?? tones.find(([, keys]) => keys.includes(of))?.[0] ?? "plain";
  return <span class={`badge ${colour}`}>{children ?? term(of)}</span>;
}

/** It takes no second press while its request runs, or as part of a double click. A failure is shown as a toast. */
export function Button(
  props: Children & { run: () => unknown; look?: string; label?: string; disabled?: boolean },
) {
  const [busy, setBusy] = useState(false);
  const madeRequest = useRef(false);
  const press = async ({ detail: clicks }: MouseEvent) => {
    if (busy || (clicks > 1 && madeRequest.current)) return;
    setBusy(true);
    try {
      const running = props.run();
      madeRequest.current = running instanceof Promise;
      await running;
    } catch (error) {
      toast(messageOf(error), "bad");
    }
    setBusy(false);
  };
  return (
    <button
      type="button"
      class={props.look}
      aria-label={props.label}
      title={props.label}
      aria-disabled={busy}
      disabled={props.disabled}
      onClick={press}
    >
      {props.children}
    </button>
  );
}

export function Header(
  props: Children & { title: string; about?: ComponentChildren; back?: [string, string] },
) {
  return (
    <header class="page-header">
      <div class="heading">
        {props.back && <a href={props.back[0]}>← {props.back[1]}</a>}
        <h1>{props.title}</h1>
        {props.about && <p>{props.about}</p>}
      </div>
      <div class="row">{props.children}</div>
    </header>
  );
}

export function Card(props: Children & { title?: string; aside?: ComponentChildren; flush?: boolean }) {
  return (
    <section class="card" aria-label={props.title}>
      {props.title && (
        <header>
          <h2>{props.title}</h2>
          <div class="row">{props.aside}</div>
        </header>
      )}
      <div class={props.flush ? "" : "padded stack"}>{props.children}</div>
    </section>
  );
}

export function Stat(props: {
  label: string;
  value: string | number;
  note?: string;
  link?: string;
  tone?: Tone;
}) {
  const Tag = props.link ? "a" : "div";
  return (
    <Tag class="stat" href={props.link}>
      <span class="muted">{props.label}</span>
      <strong class={props.value ? props.tone : undefined}>
        {typeof props.value === "number" ? count(props.value) : props.value}
      </strong>
      {props.note && <small class="muted">{props.note}</small>}
    </Tag>
  );
}

export function Notice({ tone, children }: Children & { tone: Tone }) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export function Empty({ title, command, children }: Children & { title: string; command?: string }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {command && <code>{command}</code>}
    </div>
  );
}

/** Its children once there is data, and the error if there is one. */
export function Loaded<T>({
  from,
  children,
}: {
  from: Loading<T>;
  children: (data: T) => ComponentChildren;
}) {
  return (
    <div class="stack" aria-busy={from.busy}>
      {from.error !== undefined && <Notice tone="bad">{messageOf(from.error)}</Notice>}
      {from.data !== undefined && children(from.data)}
      {from.data === undefined && from.busy && <p class="empty late">{t("Loading…", "加载中…")}</p>}
    </div>
  );
}

export function Facts({ of, code }: { of: [label: string, value: ComponentChildren][]; code?: boolean }) {
  return (
    <dl class="facts">
      {of.map(([label, value]) => (
        <div key={label}>
          <dt>{code ? <code>{label}</code> : label}</dt>
          <dd>{value || <Nothing />}</dd>
        </div>
      ))}
    </dl>
  );
}

export const Nothing = () => <span class="faint">—</span>;

export function Time({ ms }: { ms: number | null }) {
  return ms ? (
    <time>
      {wallTime(ms)} <small>{zoneName()}</small>
    </time>
  ) : (
    <Nothing />
  );
}

export function Chips({ of, most = 99 }: { of: string[]; most?: number }) {
  if (!of.length) return <Nothing />;
  return (
    <span class="chips">
      {of.slice(0, most).map((each) => (
        <span key={each}>{each}</span>
      ))}
      {of.length > most && <small class="muted">+{count(of.length - most)}</small>}
    </span>
  );
}

/** A value from outside. It is a link only if it is a whole http or https URL. */
export function Crawled({ value }: { value: unknown }) {
  if (Array.isArray(value)) return <Chips of={value.map(asText)} />;
  const text = asText(value);
  if (!text) return <Nothing />;
  if (!/^https?:\/\/\S+$/i.test(text)) return <span class="text">{text}</span>;
  return (
    <a class="text" href={text} target="_blank" rel="noopener noreferrer">
      {text}
    </a>
  );
}

/** Where marks overlap, the earlier one counts. */
export function Marked({ text, marks }: { text: string; marks: Mark[] }) {
  const pieces: ComponentChildren[] = [];
  let at = 0;
  for (const { begin, end, tone, title } of [...marks].sort((a, b) => a.begin - b.begin)) {
    if (end <= at) continue;
    pieces.push(
      text.slice(at, begin),
      <mark class={tone} title={title}>
        {text.slice(Math.max(at, begin), end)}
      </mark>,
    );
    at = end;
  }
  return (
    <span class="text">
      {pieces}
      {text.slice(at)}
    </span>
  );
}

export function Meter({ share }: { share: number }) {
  return (
    <span class="meter">
      <span style={{ width: `${100 * Math.min(1, share || 0)}%` }} />
    </span>
  );
}
