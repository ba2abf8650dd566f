import { Fragment, type JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { NotedMove, StudyView } from "../../generated/core";
import { t } from "../app/words";
import { factsOf, titleOf } from "../ui/headings";
import { question } from "./analysis";
import { commitComment, draft, run, typeComment } from "./controller";

function MoveButton({ move, at }: { move: NotedMove; at: number }): JSX.Element {
  const name = move.point ?? t(move.side ? "study.pass" : "study.setUp");
  // The arrows walk the tree, so only the current move is a stop for Tab.
  return (
    <button
      type="button"
      class={move.side ?? undefined}
      aria-current={move.id === at}
      tabIndex={move.id === at ? 0 : -1}
      onClick={() => run({ do: "goTo", id: move.id })}
    >
      {move.side && <small>{move.number} </small>}
      {name}
      {move.isMarked && "!"}
      {move.hasComment && <i class="has-comment" />}
    </button>
  );
}

function Line({ moves, at }: { moves: NotedMove[]; at: number }): JSX.Element {
  return (
    <>
      {moves.map((move) => (
        <Fragment key={move.id}>
          <MoveButton move={move} at={at} />
          {move.alternatives.length > 0 && (
            <div class="alternatives">
              {move.alternatives.map((line) => (
                <div key={line[0]?.id} class={line.length > 1 ? "long" : undefined}>
                  <Line moves={line} at={at} />
                </div>
              ))}
            </div>
          )}
        </Fragment>
      ))}
    </>
  );
}

/** It is as high as its text, as far as its style allows. */
function Comment({ view: { at, comment } }: { view: StudyView }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const text = draft.value?.at === at ? draft.value.text : comment;
  useLayoutEffect(() => {
    const area = field.current;
    if (!area) return;
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
  }, [text]);
  return (
    <textarea
      ref={field}
      class="comment"
      aria-label={t("study.comment")}
      placeholder={t("study.comment")}
      rows={1}
      // The solver adds to the comment, and a draft would replace that.
      readOnly={question.value !== undefined}
      value={text}
      onInput={(event) => typeComment(at, event.currentTarget.value)}
      onBlur={commitComment}
    />
  );
}

export function MovesTab({ view }: { view: StudyView }): JSX.Element {
  const tree = useRef<HTMLElement>(null);
  const { at, notation, heading } = view;
  useEffect(() => {
    const list = tree.current;
    const current = list?.querySelector<HTMLElement>("[aria-current=true]");
    if (!list || !current) return;
    // Only the list scrolls: on a phone the page would otherwise leave the board.
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
    if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
  });
  return (
    <>
      {(heading.title !== null || heading.players.some(Boolean)) && (
        <p class="game-name">
          <b>{titleOf(heading)}</b> <span class="muted">{factsOf(heading)}</span>
        </p>
      )}
      <nav class="tree" ref={tree} aria-label={t("study.variations")}>
        <button type="button" aria-current={at === 0} tabIndex={at === 0 ? 0 : -1} onClick={() => run({ do: "start" })}>
          {t("study.start")}
        </button>
        <Line moves={notation} at={at} />
      </nav>
      <Comment view={view} />
    </>
  );
}
