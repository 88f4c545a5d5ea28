import { t } from "../lib/preferences";
import { canLearn, type FieldDraft } from "../lib/schema";
import { type Option, term } from "../lib/terms";
import { type FieldList, Fields } from "../ui/fields";
import { Button } from "../ui/parts";

const mostLevels = 3;

const valueTypes = (): Option[] => [
  ["quote", t("Words from the text", "原文词句")],
  ["passage", t("Whole sentences", "原文段落")],
  ["number", t("Number", "数字")],
  ["money", t("Money", "金额")],
  ["time", t("Time", "时间")],
  ["place", t("Place", "地点")],
  ["choice", t("Choice", "选项")],
  ["boolean", t("Yes or no", "是或否")],
  ["written", t("The model's own words", "模型撰写")],
  ["object", t("Group of fields", "字段组")],
];

interface Props {
  drafts: FieldDraft[];
  set: (drafts: FieldDraft[]) => void;
  ofJobs: boolean;
  level?: number;
}

function settingsOf(draft: FieldDraft, ofJobs: boolean, level: number): FieldList {
  return [
    { key: "name", label: t("Field name", "字段名"), required: true },
    {
      key: "type",
      label: t("Type", "类型"),
      options: valueTypes().filter(([type]) => type !== "object" || level < mostLevels),
    },
    { key: "ask", label: term("ask"), wide: true },
    draft.type === "choice" && {
      key: "of",
      label: term("of"),
      kind: "lines",
      wide: true,
      placeholder: t("One a line, as name or name: description", "每行一个，写作“名称”或“名称: 说明”"),
    },
    draft.type === "written" && { key: "length", label: term("length"), kind: "number", placeholder: "200" },
    level === 1 && !ofJobs && canLearn(draft) && { key: "learn", label: term("learn"), placeholder: "0.95" },
    level === 1 && ofJobs && { key: "column", label: term("column") },
    { key: "many", label: term("many"), kind: "check" },
    { key: "required", label: term("required"), kind: "check" },
  ];
}

/** One level of a schema's fields. */
export function FieldDrafts({ drafts, set, ofJobs, level = 1 }: Props) {
  const replace = (old: FieldDraft, ...by: FieldDraft[]) =>
    set(drafts.flatMap((each) => (each === old ? by : [each])));
  const key = Math.max(-1, ...drafts.map((each) => each.key)) + 1;
  return (
    <div class="stack">
      {drafts.map((draft) => (
        <fieldset key={draft.key} class="declared" aria-label={draft.name || t("New field", "新字段")}>
          <div class="stack">
            <Fields
              of={settingsOf(draft, ofJobs, level)}
              values={draft}
              set={(values) => replace(draft, values as FieldDraft)}
            />
            {draft.type === "object" && (
              <FieldDrafts
                drafts={draft.fields}
                set={(fields) => replace(draft, { ...draft, fields })}
                ofJobs={ofJobs}
                level={level + 1}
              />
            )}
          </div>
          <Button look="quiet" label={t("Remove", "移除")} run={() => replace(draft)}>
            ✕
          </Button>
        </fieldset>
      ))}
      <div>
        <Button run={() => set([...drafts, { key, name: "", type: "quote", of: [], fields: [] }])}>
          + {level === 1 ? t("Add a field", "添加字段") : t("Add a field to the group", "在组内添加字段")}
        </Button>
      </div>
    </div>
  );
}
