import { effect } from "@preact/signals";
import { render } from "preact";
import { call, isEngineReady } from "./app/core";
import { guardAgainstDoubleTaps } from "./app/doubleTaps";
import { isTyping } from "./app/keys";
import { speakWanted, spoken, wantedLocale } from "./app/language";
import { clearNotices, notify } from "./app/notices";
import { keepOfflineCopy } from "./app/offline";
import { theme } from "./app/preferences";
import { locale, message } from "./app/words";
import { openFiles, openText } from "./files/opening";
import { remindOfBackup } from "./library/backups";
import { App } from "./shell/App";
import { isRefused } from "./storage/database";
import { saveUnstoredPuzzles } from "./storage/progress";
import { removeOldScratches, saveUnstored } from "./storage/records";
import { saveUnstoredResults } from "./storage/results";
import { commitComment, draft } from "./study/controller";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/board.css";
import "./styles/panels.css";
import "./play/play.css";
import "./library/library.css";
import "./drill/drill.css";
import "./review/review.css";
import "./study/study.css";

/** How long the first screen waits for the user's language, before it begins in English. */
const LANGUAGE_WAIT_MS = 1500;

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
addEventListener("focus", () => void Promise.all([saveUnstored(), saveUnstoredPuzzles(), saveUnstoredResults()]));
addEventListener("beforeunload", (event) => {
  commitComment();
  if (draft.value !== undefined || isRefused.value) event.preventDefault();
});

addEventListener("hashchange", clearNotices);
guardAgainstDoubleTaps();

async function followLanguage(): Promise<void> {
  if (await speakWanted()) return;
  const action = { label: message("action.retry"), run: () => void followLanguage() };
  notify({ messages: [message("notice.noLanguage")], isLasting: true, isAboutApp: true, action });
}

async function start(): Promise<void> {
  void removeOldScratches();
  void remindOfBackup();
  call((core) => core.ping()).catch(() => {});
  await new Promise<void>((resolve) => {
    wantedLocale.subscribe(() => void followLanguage().then(resolve));
    spoken.subscribe(({ locale }) => locale === wantedLocale.peek() && resolve());
    setTimeout(resolve, LANGUAGE_WAIT_MS);
  });
  document.getElementById("unstarted")?.remove();
  render(<App />, document.getElementById("app") as HTMLElement);

  // The copy for offline use waits for the engine, so that it finds everything in the browser's cache.
  await new Promise<void>((resolve) => isEngineReady.subscribe((isReady) => isReady && resolve()));
  await keepOfflineCopy();
}

// A browser that is too old keeps the sentence of `index.html`.
if ("DecompressionStream" in window && "WebAssembly" in window) void start();
