import { FolderOpen } from "lucide";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Results, Typed } from "../../generated/core";
import { locale, percent, t } from "../app/words";
import { AS_STATED, chooseFiles } from "../files/transfer";
import { ENCODINGS } from "../ui/choices";
import { Button, NameSelect, TextField } from "../ui/controls";
import { factsOf, titleOf } from "../ui/headings";
import { openTyped, run } from "./controller";
import * as explorer from "./explorer";

function ResultCells({ results }: { results: Results }): JSX.Element {
  const { games, black, draws, white } = results;
  const decided = black + draws + white;
  return (
    <>
      <td>{games.toLocaleString(locale.value)}</td>
      <td>
        {decided > 0 && (
          <div class="results" role="img" aria-label={t("explorer.results", { black, draws, white })}>
            {(["black", "draws", "white"] as const).map((kind) => (
              <span key={kind} class={kind} style={{ flexGrow: results[kind] }}>
                {results[kind] > decided / 6 && percent(results[kind] / decided)}
              </span>
            ))}
          </div>
        )}
        {decided < games && <small>{t("explorer.decided", { count: decided })}</small>}
      </td>
    </>
  );
}

function OtherBoard({ board }: { board: Typed }): JSX.Element {
  const size = board.size.replace("x", "×");
  return (
    <div class="other-board">
      <p class="muted">{t("explorer.otherBoard", { size })}</p>
      <Button label={t("explorer.openBoard", { size })} onClick={() => openTyped(board)} />
    </div>
  );
}

export function ExplorerTab(): JSX.Element {
  useEffect(explorer.follow, []);
  const explored = explorer.explored.value;
  const collection = explorer.collection.value;
  const open = (): void => chooseFiles((files) => explorer.openCollection(files, AS_STATED));
  return (
    <div class="scrolling explorer">
      {explorer.isReading.value && <p class="muted">{t("files.reading")}</p>}
      {!explored && <p class="muted">{t("explorer.about")}</p>}
      {explored && (
        <>
          {explored.otherBoards.map((board) => (
            <OtherBoard key={board.size} board={board} />
          ))}
          <table>
            <thead>
              <tr>
                <th>{t("explorer.move")}</th>
                <th>{t("explorer.games")}</th>
                <th>{t("explorer.outcomes")}</th>
              </tr>
            </thead>
            <tbody>
              {explored.moves.map(([point, results]) => (
                <tr key={point}>
                  <th scope="row">
                    <Button label={point} onClick={() => run({ do: "play", point })} />
                  </th>
                  <ResultCells results={results} />
                </tr>
              ))}
              <tr>
                <th scope="row">{t("explorer.all")}</th>
                <ResultCells results={explored.total} />
              </tr>
            </tbody>
          </table>
          <TextField
            label={t("explorer.player")}
            value={explorer.player.value}
            onInput={(text) => {
              explorer.player.value = text;
            }}
          />
          <ul class="listing">
            {explored.games.map(([id, heading]) => (
              <li key={id}>
                <button type="button" onClick={() => explorer.openGame(id)}>
                  <b>{titleOf(heading)}</b>
                  <span>{factsOf(heading)}</span>
                </button>
              </li>
            ))}
          </ul>
          {explored.games.length < explored.total.games && (
            <Button label={t("games.more")} onClick={explorer.listMore} />
          )}
          <p class="muted">{t("explorer.searched", { count: explored.searched })}</p>
        </>
      )}
      {collection && (
        <NameSelect
          kind="encoding"
          value={collection.reading.encoding ?? ""}
          options={["", ...ENCODINGS]}
          onChange={(name) =>
            explorer.openCollection(collection.inputs, { ...collection.reading, encoding: name || null })
          }
        />
      )}
      <Button label={t("explorer.open")} icon={FolderOpen} onClick={open} />
    </div>
  );
}
