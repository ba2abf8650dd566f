// The games and studies that the browser keeps.

import { signal } from "@preact/signals";
import { Download, FolderOpen, Trash2, Undo2 } from "lucide";
import type { JSX } from "preact";
import { longCall } from "../app/core";
import { complain, notify } from "../app/notices";
import { address } from "../app/route";
import { useReturn, useVisit } from "../app/visit";
import { locale, named, t } from "../app/words";
import { askForFile } from "../files/opening";
import { download } from "../files/transfer";
import type { Entry } from "../storage/database";
import { type Kept, list, load, remove, save } from "../storage/records";
import { Button } from "../ui/controls";
import { factsOf, titleOf } from "../ui/headings";

const PAGE = 100;

const entries = signal<Entry[] | undefined>(undefined);
/** Until the page is closed, each of these can be brought back. */
const deleted = signal<Kept[]>([]);
const shownCount = signal(PAGE);

async function refresh(): Promise<void> {
  entries.value = await list();
}

async function exportAll(): Promise<void> {
  const records = await Promise.all((await list()).map(({ id }) => load(id)));
  const sgfs = records.flatMap((kept) => (kept ? [kept.sgf] : []));
  const name = `fivefold-${new Date().toISOString().slice(0, 10)}.sgf`;
  const { bytes, remarks } = await longCall((core) => core.files.save(sgfs, name, "utf-8"));
  download(new Blob([bytes as BlobPart]), name);
  notify({ messages: remarks, isLasting: true });
}

async function discard({ id }: Entry): Promise<void> {
  const kept = await load(id);
  await remove(id);
  await refresh();
  if (kept) deleted.value = [...deleted.value, kept];
}

async function restore(): Promise<void> {
  const kept = deleted.value.at(-1);
  deleted.value = deleted.value.slice(0, -1);
  if (kept) await save(kept.entry, kept.sgf);
  await refresh();
}

function Deleted(): JSX.Element {
  const last = deleted.value.at(-1);
  return (
    <div class="deleted" aria-live="polite">
      {last && (
        <>
          <p>{t("games.deleted", { name: titleOf(last.entry.heading), more: deleted.value.length - 1 })}</p>
          <Button label={t("study.undo")} icon={Undo2} onClick={() => void restore()} />
        </>
      )}
    </div>
  );
}

function Item({ entry }: { entry: Entry }): JSX.Element {
  const title = titleOf(entry.heading);
  const time = new Date(entry.updated).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });
  const kind = t(entry.kind === "game" ? "games.game" : "games.study");
  return (
    <li>
      <a href={address(entry.kind === "game" ? "play" : "analyse", entry.id)}>
        <b>{title}</b>
        <span>{[kind, named("rule", entry.rule), factsOf(entry.heading), time].join(" · ")}</span>
      </a>
      <Button isBare label={t("games.delete", { name: title })} icon={Trash2} onClick={() => void discard(entry)} />
    </li>
  );
}

export function GamesScreen(): JSX.Element {
  useVisit(refresh);
  useReturn(refresh);
  const all = entries.value;
  return (
    <div class="page">
      <div class="buttons">
        <Button label={t("files.open")} icon={FolderOpen} onClick={askForFile} />
        <Button
          label={t("games.export")}
          icon={Download}
          isDisabled={!all?.length}
          onClick={() => exportAll().catch(complain)}
        />
      </div>
      <p class="muted">{t(all?.length === 0 ? "games.none" : "games.about")}</p>
      {all && all.length > 0 && (
        <ul class="listing card">
          {all.slice(0, shownCount.value).map((entry) => (
            <Item key={entry.id} entry={entry} />
          ))}
        </ul>
      )}
      <Deleted />
      {all && all.length > shownCount.value && (
        <Button
          label={t("games.more")}
          onClick={() => {
            shownCount.value += PAGE;
          }}
        />
      )}
    </div>
  );
}
