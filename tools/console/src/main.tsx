import { render } from "preact";
import { caller, messageOf } from "./lib/api";
import { zoneMinutes } from "./lib/format";
import { language } from "./lib/preferences";
import { followSession } from "./lib/session";
import { Entrance } from "./pages/entrance";
import { Shell } from "./shell";
import { Toast, toast } from "./ui/toast";

function App() {
  const who = caller.use();
  const page = who ? <Shell who={who} /> : <Entrance />;
  language.use();
  zoneMinutes.use();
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

followSession().catch((error) => toast(messageOf(error), "bad"));
render(<App />, document.body);
