import { same } from "../lib/format";
import { t } from "../lib/preferences";
import type { Values } from "../lib/types";
import { Button, Crawled, Facts, Notice } from "./parts";

export const differingKeys = (one: Values, other: Values) =>
  Object.keys({ ...one, ...other }).filter((key) => !same(one[key], other[key]));

interface Props {
  /** Who changed it and when, if that is known. */
  headline?: string;
  theirs: [label: string, value: unknown][];
  keep(): void;
  drop(): void;
}

/** Someone else's change came first. The person's typing stays until they choose. */
export function Conflict({ headline, theirs, keep, drop }: Props) {
  return (
    <Notice tone="bad">
      <div class="stack">
        <strong>
          {headline ?? t("Someone changed this after you opened it.", "你打开之后，有人修改了它。")}{" "}
          {t("Nothing of yours was saved.", "你的修改尚未保存。")}
        </strong>
        <div class="bounded">
          <Facts of={theirs.map(([label, value]) => [label, <Crawled key={label} value={value} />])} />
        </div>
        <div class="row">
          <Button run={keep}>{t("Keep my edits on top", "在此基础上保留我的修改")}</Button>
          <Button run={drop}>{t("Drop my edits", "放弃我的修改")}</Button>
        </div>
      </div>
    </Notice>
  );
}
