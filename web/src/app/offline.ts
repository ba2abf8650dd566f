// The service worker, which keeps a copy of the site for offline use and fetches new versions.

import { nextChance } from "./arrival";
import { notify } from "./notices";
import { message } from "./words";

/** Tries until there is a copy, and from then on tells of each new version. */
export async function keepOfflineCopy(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  for (;;) {
    try {
      const registration = await navigator.serviceWorker.register("sw.js");
      if (registration.active || (await isInstalled(registration.installing ?? registration.waiting))) {
        return watchForUpdates(registration);
      }
    } catch (error) {
      // A failed download is a `TypeError`. Anything else says that this browser will keep no copy.
      if (!(error instanceof TypeError)) return;
    }
    await nextChance();
  }
}

function isInstalled(worker: ServiceWorker | null): Promise<boolean> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (!worker || worker.state === "redundant") resolve(false);
      else if (worker.state !== "parsed" && worker.state !== "installing") resolve(true);
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}

function watchForUpdates(registration: ServiceWorkerRegistration): void {
  const offer = async (): Promise<void> => {
    const isUpdate = registration.active !== null;
    if (!isUpdate || !(await isInstalled(registration.installing ?? registration.waiting))) return;
    const action = { label: message("action.reload"), run: () => update(registration) };
    notify({ messages: [message("notice.update")], isLasting: true, isAboutApp: true, action });
  };
  registration.addEventListener("updatefound", offer);
  void offer();
}

/** Only this tab reloads. If another has taken the new version already, nothing is waiting. */
function update({ waiting }: ServiceWorkerRegistration): void {
  if (!waiting) {
    location.reload();
    return;
  }
  // A page that no worker controls, as after a hard reload, would hear no `controllerchange`.
  waiting.addEventListener("statechange", () => {
    if (waiting.state === "activated" || waiting.state === "redundant") location.reload();
  });
  waiting.postMessage({ type: "SKIP_WAITING" });
}
