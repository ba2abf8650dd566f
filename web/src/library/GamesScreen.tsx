// The games and studies that the browser keeps.

import { useSignal } from "@preact/signals";
import { Download, FileText, FolderOpen, Trash2, Undo2 } from "lucide";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { complain } from "../app/notices";
import { address } from "../app/route";
import { useReturn } from "../app/visit";
import { locale, named, t } from "../app/words";
import { askForFile } from "../files/opening";
import type { Entry } from "../storage/database";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { factsOf, titleOf } from "../ui/headings";
import { backedUp, exportAll, exportSgf, imports } from "./backups";
import * as library from "./controller";

const PAGE = 100;

function timeOf(ms: number): string {
  return new Date(ms).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });
}

function Row({ entry, part }: { entry: Entry; part: "list" | "bin" }): JSX.Element {
  const name = titleOf(entry.heading);
  const kind = t(entry.kind === "game" ? "games.game" : "games.study");
  const words = (
    <>
      <b>{name}</b>
      <span>{[kind, named("rule", entry.rule), factsOf(entry.heading), timeOf(entry.updated)].join(" · ")}</span>
    </>
  );
  if (entry.deleted !== undefined) {
    return (
      <li class="deleted">
        <div>{words}</div>
        <Button
          label={t(part === "list" ? "study.undo" : "games.bringBack")}
          icon={Undo2}
          onClick={() => library.bringBack(entry, part)}
        />
      </li>
    );
  }
  return (
    <li>
      <a href={address(entry.kind === "game" ? "play" : "analyse", entry.id)}>{words}</a>
      <Button isBare label={t("games.delete", { name })} icon={Trash2} onClick={() => library.discard(entry, part)} />
    </li>
  );
}

function Rows({ entries, part }: { entries: Entry[]; part: "list" | "bin" }): JSX.Element {
  const most = useSignal(PAGE);
  const showMore = (): void => {
    most.value += PAGE;
  };
  return (
    <>
      <ul class={`listing card games-${part}`}>
        {entries.slice(0, most.value).map((entry) => (
          <Row key={entry.id} entry={entry} part={part} />
        ))}
      </ul>
      {entries.length > most.value && <Button label={t("games.more")} onClick={showMore} />}
    </>
  );
}

function Bin({ entries }: { entries: Entry[] }): JSX.Element {
  const asks = useSignal(false);
  const ask = (isAsked: boolean) => (): void => {
    asks.value = isAsked;
  };
  const empty = (): void => {
    asks.value = false;
    library.emptyBin();
  };
  const count = entries.filter(({ deleted }) => deleted !== undefined).length;
  return (
    <details class="bin">
      <summary aria-live="polite">{t("games.bin", { count })}</summary>
      <div>
        <Rows entries={entries} part="bin" />
        <Button label={t("games.emptyBin")} icon={Trash2} isDisabled={count === 0} onClick={ask(true)} />
      </div>
      {asks.value && (
        <Dialog title={t("games.emptyBin")} onClose={ask(false)} submit={{ label: t("games.forGood"), run: empty }}>
          <p>{t("games.emptyQuestion", { count })}</p>
        </Dialog>
      )}
    </details>
  );
}

function BackupState(): JSX.Element {
  const last = backedUp.value;
  const count = library.times.value.filter((time) => time > last).length;
  return (
    <p class="muted">
      {t("games.about")} <b>{last ? t("backup.last", { time: timeOf(last), count }) : t("backup.never")}</b>
    </p>
  );
}

export function GamesScreen(): JSX.Element {
  useEffect(library.enter, [imports.value]);
  useReturn(library.refresh);
  const listed = library.listed.value;
  const binned = library.binned.value;
  const hasWork = listed.length + binned.length + library.times.value.length > 0;
  return (
    <div class="page">
      <div class="buttons">
        <Button label={t("files.open")} icon={FolderOpen} onClick={askForFile} />
        <Button
          label={t("games.export")}
          icon={Download}
          isDisabled={!hasWork}
          onClick={() => exportAll().catch(complain)}
        />
        <Button
          label={t("games.exportSgf")}
          icon={FileText}
          isDisabled={listed.every(({ deleted }) => deleted !== undefined)}
          onClick={() => exportSgf().catch(complain)}
        />
      </div>
      {hasWork && <BackupState />}
      {library.entries.value && listed.length === 0 && <p class="muted">{t("games.none")}</p>}
      {listed.length > 0 && <Rows entries={listed} part="list" />}
      {binned.length > 0 && <Bin entries={binned} />}
    </div>
  );
}
