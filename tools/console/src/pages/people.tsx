import { apiUrl, change, itemPath, may, request } from "../lib/api";
import { type Page, useGet, useItems, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { href, route, withQuery } from "../lib/route";
import { noOption, term, termOptions } from "../lib/terms";
import type { DataType, Person, Token, Values } from "../lib/types";
import { openDialog } from "../ui/dialog";
import type { FieldList } from "../ui/fields";
import { confirmDanger, openForm } from "../ui/form";
import { Badge, Button, Empty, Header, Notice, Time } from "../ui/parts";
import { List } from "../ui/table";
import { useNames } from "./data_types";

function personFields({ chat }: Values, person?: Person): FieldList {
  const unchanged = t("Unchanged", "保持不变");
  const keepsChat = chat === person?.chat?.kind;
  return [
    {
      key: "name",
      label: t("Name", "用户名"),
      required: true,
      locked: Boolean(person),
      hint: t("Their records carry it as owner_id.", "即其数据中的 owner_id。"),
    },
    { key: "display_name", label: t("Display name", "姓名") },
    { key: "role", label: term("role"), options: termOptions("collector", "operator", "admin") },
    {
      key: "password",
      label: t("Password", "密码"),
      kind: "password",
      autocomplete: "new-password",
      placeholder: person?.has_password ? unchanged : t("None: only notified", "不设密码则只接收通知"),
    },
    { key: "email", label: t("E-mail", "邮箱") },
    {
      key: "chat",
      label: t("Chat", "消息渠道"),
      options: [noOption(), ...termOptions("dingtalk", "wecom", "feishu", "slack", "webhook")],
    },
    Boolean(chat) && {
      key: "url",
      label: t("Webhook URL", "Webhook 地址"),
      required: !keepsChat,
      placeholder: keepsChat ? unchanged : "",
    },
    Boolean(chat) && {
      key: "secret",
      label: t("Signing secret", "签名密钥"),
      kind: "password",
      autocomplete: "new-password",
      placeholder: keepsChat && person?.chat?.signed ? unchanged : "",
    },
    keepsChat &&
      person?.chat?.signed && {
        key: "unsigned",
        label: t("Remove the signing secret", "移除签名密钥"),
        kind: "check",
      },
    person && {
      key: "disabled",
      label: t("Disabled, with their tokens", "停用（其令牌一并停用）"),
      kind: "check",
    },
  ];
}

function personForm(person?: Person): Values {
  const { has_password: _, chat, ...known } = person ?? { role: "collector" };
  return { ...known, chat: chat?.kind ?? "" };
}

/** Says what refers to them, and stays as it is. */
async function removePerson({ name, version }: Person) {
  const types = (await request<Page<DataType>>("GET", "types")).items.filter(({ owners }) =>
    owners.includes(name),
  );
  const tokens = (await request<Page<Token>>("GET", "tokens?limit=500")).items.filter(
    ({ owner }) => owner === name,
  );
  const names = (of: { name: string }[]) => of.map((each) => each.name).join(", ");
  const revoked = names(tokens);
  const about = [
    revoked && t(`These tokens are revoked: ${revoked}.`, `这些令牌将被吊销：${revoked}。`),
    types.length > 0 &&
      t(`They are responsible for ${names(types)}.`, `此人负责的数据类型：${names(types)}。`),
    t("This cannot be undone.", "此操作无法撤销。"),
  ];
  confirmDanger(term("delete"), name, about.filter(Boolean).join(" "), () =>
    change("DELETE", withQuery(itemPath("people", name), { version })),
  );
}

function editPerson(person?: Person) {
  openForm<Values>(person ? `${term("edit")} ${person.name}` : t("Add a person", "新增人员"), {
    initial: personForm(person),
    fresh: person && (async () => personForm(await request<Person>("GET", itemPath("people", person.name)))),
    fields: (values) => personFields(values, person),
    submit({ chat: kind, url, secret, unsigned, password, ...rest }) {
      // The server never shows a webhook again, and keeps what is left out.
      const chat = kind
        ? { kind, url: url || undefined, secret: unsigned ? null : secret || undefined }
        : null;
      const body = { ...rest, chat, password: password || undefined };
      return person ? change("PATCH", itemPath("people", person.name), body) : change("POST", "people", body);
    },
  });
}

export function People({ title }: { title: string }) {
  const actions = (person: Person) =>
    may("admin") && (
      <>
        <Button look="quiet" run={() => editPerson(person)}>
          {term("edit")}
        </Button>
        <Button look="quiet" run={() => removePerson(person)}>
          {term("delete")}
        </Button>
      </>
    );
  const access = ({ disabled, has_password }: Person) =>
    disabled ? (
      <Badge of="disabled" />
    ) : has_password ? (
      t("Can log in", "可登录")
    ) : (
      t("Only notified", "仅接收通知")
    );
  return (
    <>
      <Header
        title={title}
        about={t(
          "Collectors see only their own records. Operators run everything but access.",
          "采集人员只能看到自己的数据；运维可管理权限以外的一切。",
        )}
      >
        {may("admin") && (
          <Button look="primary" run={() => editPerson()}>
            {t("Add a person", "新增人员")}
          </Button>
        )}
      </Header>
      <List
        from={useGet<Page<Person>>("people")}
        rowKey={({ name }) => name}
        columns={[
          [t("Name", "用户名"), ({ name }) => <a href={href("statistics", { person: name })}>{name}</a>],
          [t("Display name", "姓名"), (person) => person.display_name],
          [term("role"), (person) => <Badge of={person.role} />],
          [term("state"), access],
          [t("E-mail", "邮箱"), (person) => person.email],
          [t("Chat", "消息渠道"), ({ chat }) => chat && term(chat.kind), "main"],
          ["", actions, "actions"],
        ]}
      />
    </>
  );
}

function useTokenFields(): FieldList {
  return [
    {
      key: "name",
      label: term("name"),
      hint: t("A crawler's records get it as collector_id.", "即爬虫所发数据的 collector_id。"),
    },
    { key: "role", label: term("role"), options: termOptions("crawler", "collector", "operator", "admin") },
    { key: "owner", label: t("Owner", "负责人"), options: [noOption(), ...useNames("people")] },
    { key: "source", label: term("source"), options: [noOption(), ...useNames("sources")] },
    {
      key: "days",
      label: t("Expires after, in days", "有效天数"),
      kind: "number",
      placeholder: t("Never", "永不过期"),
    },
  ];
}

function NewToken({ secret }: { secret?: string }) {
  const address = new URL(apiUrl("records/news"), location.href);
  return (
    <div class="padded stack">
      <Notice tone="warn">{t("Copy it now. It is not shown again.", "请立即复制，之后不会再显示。")}</Notice>
      <pre class="secret">{secret}</pre>
      <pre>{`curl -H "Authorization: Bearer $TOKEN" --data-binary @news.jsonl \\\n  ${address}`}</pre>
    </div>
  );
}

function makeToken() {
  openForm<Values>(t("Make a token", "创建令牌"), {
    initial: { role: "crawler" },
    fields: useTokenFields,
    async submit(values) {
      const given = Object.fromEntries(
        Object.entries(values).filter(([, value]) => value !== "" && value !== null),
      );
      const { token } = await change<Token>("POST", "tokens", given);
      openDialog(t("The new token", "新令牌"), <NewToken secret={token} />);
    },
  });
}

function TokenState({ token: { owner, expires_ms }, people }: { token: Token; people: Person[] }) {
  if (expires_ms !== null && expires_ms <= Date.now())
    return <Badge tone="bad">{t("Expired", "已过期")}</Badge>;
  const isOrphan =
    owner !== null && people.length > 0 && !people.some(({ name, disabled }) => name === owner && !disabled);
  if (!isOrphan) return <Badge tone="good">{t("In force", "有效")}</Badge>;
  return <Badge tone="bad">{t("Stopped with its owner", "已随负责人停用")}</Badge>;
}

export function Tokens({ title }: { title: string }) {
  const people = useItems<Person>("people");
  const revoke = ({ id, name }: Token) =>
    confirmDanger(
      t("Revoke", "吊销"),
      name,
      t("Whatever uses it is refused from now on.", "使用它的程序将立即被拒绝。"),
      () => change("DELETE", itemPath("tokens", id)),
    );
  return (
    <>
      <Header
        title={title}
        about={t(
          "For programs. A crawler's token can only send records.",
          "供程序使用。爬虫令牌只能写入数据。",
        )}
      >
        <Button look="primary" run={makeToken}>
          {t("Make a token", "创建令牌")}
        </Button>
      </Header>
      <List
        from={usePage<Token>("tokens", { cursor: route.use().query.cursor })}
        rowKey={({ id }) => id}
        columns={[
          [term("name"), (token) => token.name, "main"],
          [term("role"), (token) => <Badge of={token.role} />],
          [term("state"), (token) => <TokenState token={token} people={people} />],
          [t("Owner", "负责人"), (token) => token.owner],
          [term("source"), (token) => token.source],
          [t("Made", "创建时间"), (token) => <Time ms={token.created_ms} />],
          [t("Last used", "最近使用"), (token) => <Time ms={token.used_ms} />],
          [t("Expires", "过期时间"), (token) => <Time ms={token.expires_ms} />],
          [
            "",
            (token) => (
              <Button look="quiet" run={() => revoke(token)}>
                {t("Revoke", "吊销")}
              </Button>
            ),
            "actions",
          ],
        ]}
        empty={
          <Empty title={t("No tokens yet", "还没有令牌")} command="winnow token create --role crawler">
            {t(
              "Give each crawler its own, so that its anomalies reach its owner.",
              "给每个爬虫一个令牌，异常就能找到它的负责人。",
            )}
          </Empty>
        }
      />
    </>
  );
}
