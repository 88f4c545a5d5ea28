import { useLayoutEffect, useRef } from "preact/hooks";
import { request } from "../lib/api";
import { useGet } from "../lib/load";
import { language, t, theme } from "../lib/preferences";
import { go, href, route } from "../lib/route";
import { enter, leave } from "../lib/session";
import type { Caller, Values } from "../lib/types";
import type { Field } from "../ui/fields";
import { Form, openForm } from "../ui/form";
import { Button, type Children, Empty, Loaded } from "../ui/parts";

export function Brand() {
  return (
    <div class="brand">
      <img src="icon.svg" alt="" width="24" height="24" />
      Winnow
    </div>
  );
}

export function Switches() {
  const isDark = theme.use() === "dark";
  return (
    <div>
      <Button look="quiet" run={language.toggle}>
        {t("中文", "English")}
      </Button>
      <Button look="quiet" run={theme.toggle}>
        {isDark ? t("Light", "浅色") : t("Dark", "深色")}
      </Button>
    </div>
  );
}

const needed = { required: true, wide: true };

const nameField = (): Field => ({
  ...needed,
  key: "name",
  label: t("Name", "用户名"),
  autocomplete: "username",
});

function passwordField(key: string, label: string, age: "new" | "current"): Field {
  return { ...needed, key, label, kind: "password", autocomplete: `${age}-password` };
}

const newPasswordFields = (): Field[] => [
  {
    ...passwordField("password", t("New password", "新密码"), "new"),
    hint: t("10 characters or more.", "至少 10 个字符。"),
  },
  passwordField("again", t("The same again", "再输入一次"), "new"),
];

function confirmed({ again, ...values }: Values): Values {
  if (again !== values.password) throw new Error(t("The two passwords differ.", "两次输入的密码不一致。"));
  return values;
}

export function changePassword() {
  openForm(t("Change your password", "修改密码"), {
    initial: {},
    fields: () => [
      passwordField("current_password", t("Current password", "当前密码"), "current"),
      ...newPasswordFields(),
    ],
    submit: (values) => request("PUT", "session/password", confirmed(values)),
  });
}

function SetUp({ secret }: { secret: string }) {
  const submit = async (values: Values) => {
    enter(await request<Caller>("POST", "setup", { ...confirmed(values), secret }));
    go(href(""), { replace: true });
  };
  return (
    <Form
      initial={{}}
      about={t("Welcome. Make the first admin.", "欢迎使用。请创建第一位管理员。")}
      fields={() => [nameField(), ...newPasswordFields()]}
      verb={t("Set up", "完成初始化")}
      submit={submit}
    />
  );
}

function LogIn({ name, about, children }: Children & { name?: string; about?: string }) {
  return (
    <Form<Values>
      initial={{ name }}
      about={about}
      fields={() => [
        { ...nameField(), locked: Boolean(name) },
        passwordField("password", t("Password", "密码"), "current"),
      ]}
      verb={t("Log in", "登录")}
      submit={async (values) => enter(await request<Caller>("POST", "session", values))}
    >
      {children}
    </Form>
  );
}

/** Lies over the page, so that a form in hand is not lost. */
export function LogInAgain({ name }: { name: string }) {
  const element = useRef<HTMLDialogElement>(null);
  const open = () => element.current?.showModal();
  useLayoutEffect(open, []);
  const title = t("Your session has ended", "登录已过期");
  return (
    <dialog ref={element} class="small" aria-label={title} onClose={open}>
      <header>
        <h2>{title}</h2>
      </header>
      <LogIn
        name={name}
        about={t("Log in again. What you have typed is still here.", "请重新登录，已填写的内容不会丢失。")}
      >
        <Button run={leave}>{t("Log out", "退出")}</Button>
      </LogIn>
    </dialog>
  );
}

/** Stands in for any page until someone has logged in, so that a link still leads to its page. */
export function Entrance() {
  const { secret } = route.use().query;
  const setUp = useGet<{ needed: boolean }>("setup");
  const usedLink = t(
    "This set-up link has been used, and there is an admin. Log in instead.",
    "此初始化链接已使用过，管理员已经存在，请直接登录。",
  );
  const withoutLink = (
    <Empty title={t("There is no admin yet", "还没有管理员")}>
      {t(
        "Open the one-time set-up link that `winnow run` printed when it started.",
        "请打开 winnow run 启动时输出的一次性初始化链接。",
      )}
    </Empty>
  );
  return (
    <main class="entrance">
      <Brand />
      <div class="card">
        <Loaded from={setUp}>
          {(state) =>
            !state.needed ? (
              <LogIn about={secret && usedLink} />
            ) : secret ? (
              <SetUp secret={secret} />
            ) : (
              withoutLink
            )
          }
        </Loaded>
      </div>
      <Switches />
    </main>
  );
}
