import { registerSW } from "virtual:pwa-register";
import { effect } from "@preact/signals";
import { render } from "preact";
import { call } from "./app/core";
import { isTyping } from "./app/keys";
import { notify } from "./app/notices";
import { theme } from "./app/preferences";
import { locale, message } from "./app/words";
import { openFiles, openText } from "./files/opening";
import { remindOfBackup } from "./library/backups";
import { App } from "./shell/App";
import { isRefused } from "./storage/database";
import { saveUnstoredPuzzles } from "./storage/progress";
import { removeOldScratches, saveUnstored } from "./storage/records";
import { commitComment, draft } from "./study/controller";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/panels.css";
import "./library/library.css";
import "./review/review.css";
import "./study/study.css";

effect(() => {
  document.documentElement.lang = locale.value;
  document.documentElement.dataset.theme = theme.value;
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void openFiles([...event.dataTransfer.files]);
});
addEventListener("paste", (event) => {
  if (isTyping(event) || !event.clipboardData) return;
  const text = event.clipboardData.getData("text");
  if (event.clipboardData.files.length > 0) void openFiles([...event.clipboardData.files]);
  else if (text.trim()) openText(text);
});
addEventListener("visibilitychange", commitComment);
addEventListener("focus", () => void Promise.all([saveUnstored(), saveUnstoredPuzzles()]));
addEventListener("beforeunload", (event) => {
  commitComment();
  if (draft.value !== undefined || isRefused.value) event.preventDefault();
});

void removeOldScratches();
void remindOfBackup();
render(<App />, document.getElementById("app") as HTMLElement);

// The copy for offline use waits for the engine, so that it finds everything in the browser's cache.
void call((core) => core.engine.load())
  .catch(() => {})
  .then(() => {
    const update = registerSW({
      onNeedRefresh() {
        const action = { label: message("action.reload"), run: () => void update() };
        notify({ messages: [message("notice.update")], isLasting: true, action });
      },
    });
  });
