import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { reload } from "../lib/api";
import { compact, count, money } from "../lib/format";
import { type Loading, usePolled } from "../lib/load";
import { t } from "../lib/preferences";
import { route } from "../lib/route";
import { store } from "../lib/store";
import { term } from "../lib/terms";
import type { Price, StepResult } from "../lib/types";
import { useHold } from "./form";
import { Badge, Button, Loaded, Notice } from "./parts";

// A step on many rows shows its price before, and what became of the rows after.

export function PriceLine({ of }: { of?: Price | null }) {
  if (!of?.tokens) return <p>{t("It costs no tokens.", "不消耗 token。")}</p>;
  const tokens = compact(of.tokens);
  if (of.cost === null) {
    return (
      <p>
        {t(`About ${tokens} tokens. The endpoint has no prices.`, `约 ${tokens} token；端点未设置价格。`)}
      </p>
    );
  }
  const cost = money(of.cost, of.currency);
  return <p>{t(`About ${cost}, for ${tokens} tokens.`, `约 ${cost}，${tokens} token。`)}</p>;
}

/** Holds the form around it until it has shown that some rows would change. */
export function StepForecast(props: {
  from: Loading<{ changed: number; price: Price | null }>;
  children: (rows: number) => string;
}) {
  useHold(props.from.busy || !props.from.data?.changed);
  return (
    <Loaded from={props.from}>
      {({ changed, price }) => (
        <Notice tone="info">
          {props.children(changed)}
          <PriceLine of={price} />
        </Notice>
      )}
    </Loaded>
  );
}

type Step = StepResult & { verb: string; skipped: number };

const latest = store<Step | null>(null);

/** Shows what becomes of the step's rows. `chosen` is how many the person meant. A form then says no more. */
export function follow(verb: string, result: StepResult, chosen = result.changed): null {
  latest.set({ ...result, verb, skipped: Math.max(0, chosen - result.changed) });
  return null;
}

function Fates({ verb, changed, skipped, records = [], postings = [] }: Step) {
  const followed = records.length + postings.length;
  const [everyMs, setEveryMs] = useState<number>();
  const fates = usePolled<Record<string, number>>(
    "fates",
    followed ? { records, postings } : null,
    everyMs,
  ).data;
  const { checking = 0, extracting = 0, pushing = 0, held = 0, parked = 0, duplicate = 0 } = fates ?? {};
  useEffect(
    () => setEveryMs(checking || extracting || pushing ? 1000 : undefined),
    [checking, extracting, pushing],
  );
  useEffect(() => void (fates && reload()), [checking, fates === undefined]);
  return (
    <Notice tone={skipped || held || parked || duplicate ? "warn" : "info"}>
      <div class="row">
        <strong>{`${verb}${t(": ", "：")}${count(changed)}`}</strong>
        {Object.entries(fates ?? {}).map(([fate, rows]) => (
          <Badge key={fate} of={fate}>{`${term(fate)} ${count(rows)}`}</Badge>
        ))}
        {followed > 0 &&
          followed < changed &&
          t(`(of the first ${count(followed)})`, `（前 ${count(followed)} 条）`)}
        {skipped > 0 && (
          <span>
            {t(
              `Skipped, as they had changed meanwhile: ${count(skipped)}`,
              `期间已有变动，已跳过 ${count(skipped)} 条`,
            )}
          </span>
        )}
        <Button look="quiet" label={t("Close", "关闭")} run={() => latest.set(null)}>
          ✕
        </Button>
      </div>
    </Notice>
  );
}

export function Aftermath() {
  const { page, id } = route.use();
  useLayoutEffect(() => () => latest.set(null), [page, id]);
  const step = latest.use();
  return step && <Fates key={step} {...step} />;
}
