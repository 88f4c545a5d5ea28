import { render } from "preact";
import { ApiError, caller, messageOf, request } from "./lib/api";
import { language } from "./lib/preferences";
import type { Caller } from "./lib/types";
import { Entrance } from "./pages/entrance";
import { Shell } from "./shell";
import { Toast, toast } from "./ui/toast";

function App() {
  const who = caller.use();
  const page = who ? <Shell who={who} /> : <Entrance />;
  language.use();
  return (
    <>
      {who !== undefined && page}
      <Toast />
    </>
  );
}

addEventListener("keydown", (event) => {
  const search = document.querySelector<HTMLElement>("input[type=search]");
  if (event.key !== "/" || !search || (event.target as Element).closest("input, textarea, dialog")) return;
  search.focus();
  event.preventDefault();
});

request<Caller>("GET", "session").then(caller.set, (error) => {
  if (!(error instanceof ApiError && error.status === 401)) toast(messageOf(error), "bad");
  caller.set(null);
});
render(<App />, document.body);
