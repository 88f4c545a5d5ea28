import { change, itemPath } from "../lib/api";
import { t } from "../lib/preferences";
import { go, href } from "../lib/route";
import { type Option, term } from "../lib/terms";
import type { Company, Sighting, Values } from "../lib/types";
import { openForm } from "../ui/form";
import { Button, Card, Crawled, Time } from "../ui/parts";
import { Table } from "../ui/table";

/** The rows of one job. `first` is the one that it was made from. */
export function Sightings({ rows, first }: { rows: Sighting[]; first: string }) {
  const split = ({ id }: Sighting) =>
    openForm(`${t("Split off", "拆分")} #${id}`, {
      initial: {},
      about: t(
        "This row, and those with the same text, become a job of their own.",
        "这一行以及内容相同的数据将成为单独的职位。",
      ),
      verb: t("Split off", "拆分"),
      fields: () => [],
      async submit() {
        await change("POST", `${itemPath("postings", id)}/split`);
      },
    });
  return (
    <Card flush title={t("Rows that show this job", "该职位的采集记录")}>
      <Table
        rows={rows}
        columns={[
          [t("Row", "数据"), (row) => <a href={href(`postings/${row.id}`)}>#{row.id}</a>],
          [t("Seen", "采集时间"), (row) => row.seen_ms && <Time ms={row.seen_ms} />],
          [term("site"), (row) => row.site, "clip"],
          [t("Link", "链接"), (row) => <Crawled value={row.link} />, "main"],
          [
            "",
            (row) => row.id !== first && <Button run={() => split(row)}>{t("Split off", "拆分")}…</Button>,
            "actions",
          ],
        ]}
      />
    </Card>
  );
}

function splitNames(id: string, names: string[]) {
  openForm<Values>(t("Split off a company", "拆分出一家公司"), {
    initial: { names: [] },
    about: t(
      "The names that you choose, their jobs and later postings under them go to a new company.",
      "所选名称及其职位，以及今后同名的岗位，都归入一家新公司。",
    ),
    verb: t("Split off", "拆分"),
    fields: () => [
      {
        key: "names",
        label: t("Crawled names", "采集名称"),
        kind: "picks",
        wide: true,
        options: names.map((name): Option => [name, name]),
      },
      { key: "short_name", label: term("short_name"), placeholder: t("Made from the name", "按名称生成") },
    ],
    async submit({ names, short_name }) {
      const made = await change<Company>("POST", `${itemPath("companies", id)}/split`, { names, short_name });
      go(href(`companies/${made.id}`));
    },
  });
}

export function CompanyNames({ company }: { company: Company }) {
  const names = (company.crawled_names ?? []) as string[];
  const merged = (company.merged ?? []) as { id: string; short_name: string }[];
  const canSplit = names.length > 1 && (
    <Button run={() => splitNames(company.id, names)}>{t("Split off", "拆分")}…</Button>
  );
  return (
    <Card title={t("Crawled names", "采集名称")} aside={canSplit}>
      <Crawled value={names} />
      {merged.map(({ id, short_name }) => (
        <div key={id} class="row spread">
          <span>
            {t("Merged into it: ", "已并入：")}
            <a href={href(`companies/${id}`)}>{short_name}</a>
          </span>
          <Button run={() => change("POST", `${itemPath("companies", id)}/unmerge`)}>
            {t("Undo the merge", "撤销合并")}
          </Button>
        </div>
      ))}
    </Card>
  );
}
