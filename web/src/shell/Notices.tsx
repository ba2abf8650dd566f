import { X } from "lucide";
import type { JSX } from "preact";
import { dismiss, news, notices } from "../app/notices";
import { say, t } from "../app/words";
import { isReading } from "../files/opening";
import { isRefused } from "../storage/database";
import { Button } from "../ui/controls";

export function StorageWarning(): JSX.Element {
  return <div role="alert">{isRefused.value && <p class="refusal">{t("notice.refused")}</p>}</div>;
}

export function Notices(): JSX.Element {
  return (
    <>
      <div class="notices" role="status" aria-atomic="false">
        {isReading.value && <div class="notice">{t("files.reading")}</div>}
        {notices.value.map((notice) => (
          <div key={notice} class="notice">
            <div>
              {notice.messages.map((one) => (
                <p key={one}>{say(one)}</p>
              ))}
            </div>
            {notice.action && (
              <Button
                label={say(notice.action.label)}
                onClick={() => {
                  dismiss(notice);
                  notice.action?.run();
                }}
              />
            )}
            <Button isBare label={t("action.close")} icon={X} onClick={() => dismiss(notice)} />
          </div>
        ))}
      </div>
      <div class="unseen" role="log">
        {news.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
