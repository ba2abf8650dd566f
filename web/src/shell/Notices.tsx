import { X } from "lucide";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { arrival } from "../app/arrival";
import { dismiss, type Notice, news, notices } from "../app/notices";
import { say, t } from "../app/words";
import { isReading } from "../files/opening";
import { isRefused } from "../storage/database";
import { Button } from "../ui/controls";

export function StorageWarning(): JSX.Element {
  return <div role="alert">{isRefused.value && <p class="refusal">{t("notice.refused")}</p>}</div>;
}

function Told({ notice }: { notice: Notice }): JSX.Element {
  return (
    <div class="notice">
      <div class="words" tabindex={0}>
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
  );
}

function Download({ bytes, retry }: { bytes: number; retry?: () => void }): JSX.Element {
  return (
    <div class="notice">
      <p class="words">
        {t(retry ? "notice.noDownload" : "notice.downloading")}
        {bytes > 0 && <span aria-hidden="true"> {t("count.megabytes", { count: bytes / 1e6 })}</span>}
      </p>
      {retry && <Button label={t("action.retry")} onClick={retry} />}
    </div>
  );
}

/** Only one notice is shown at a time. */
function Foremost(): JSX.Element | null {
  const notice = notices.value.at(-1);
  if (arrival.value && (!notice || notice.isAboutApp)) return <Download {...arrival.value} />;
  if (isReading.value) return <div class="notice">{t("files.reading")}</div>;
  return notice ? <Told key={notice} notice={notice} /> : null;
}

export function Notices(): JSX.Element {
  const area = useRef<HTMLDivElement>(null);
  // The screens leave this much room, so that a notice covers nothing.
  useLayoutEffect(() => {
    const measure = (): void =>
      document.documentElement.style.setProperty("--notices", `${area.current?.offsetHeight}px`);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={area} class="notices" role="status" aria-atomic="false">
        <Foremost />
      </div>
      <div class="unseen" role="log">
        {news.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
