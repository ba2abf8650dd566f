import type { JSX } from "preact";
import type { AdviceView, BoardView, Worth } from "../../generated/core";
import { compact, say, t } from "../app/words";
import { RENJU_OPENINGS } from "../ui/choices";
import { Button, NameSelect, Select, TextField } from "../ui/controls";
import * as analysis from "./analysis";
import { run } from "./controller";
import { verdict } from "./EnginePanel";
import * as stage from "./stage";

function rated(worth: Worth | null): string {
  return worth ? verdict(worth) + (worth.isSettled ? "" : "?") : "";
}

function Plan({ advice }: { advice: AdviceView }): JSX.Element {
  return (
    <table class="plan" aria-label={t("advice.plan")}>
      <tbody>
        {advice.plan.map(({ side, deed, worth }, index) => (
          <tr key={index}>
            <th scope="row">{t(`side.${side}`)}</th>
            <td>{say(deed)}</td>
            <td>{rated(worth)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Table({ advice, canPlay }: { advice: AdviceView; canPlay: boolean }): JSX.Element {
  return (
    <table class="fifths">
      <thead>
        <tr>
          <th>{t("advice.fourth")}</th>
          <th>{t("advice.fifths")}</th>
        </tr>
      </thead>
      <tbody>
        {advice.table.map(({ point, worth, declare, fifths }) => (
          <tr key={point}>
            <th scope="row">
              <Button label={point} isDisabled={!canPlay} onClick={() => run({ do: "play", point })} />
              <small>{rated(worth)}</small>
              {declare !== null && <small>{t("choice.declare", { count: declare })}</small>}
            </th>
            <td>
              {fifths.map((fifth) => (
                <span key={fifth.point} data-playable={fifth.isPlayable}>
                  {fifth.point} <small>{rated(fifth.worth)}</small>
                </span>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function OpeningTab({ board }: { board: BoardView }): JSX.Element {
  const advice = analysis.advice.value;
  const most = stage.mostDeclared.value;
  const waiting = analysis.refusal.value ? say(analysis.refusal.value) : analysis.isOn.value ? "" : t("advice.paused");
  return (
    <div class="scrolling advice">
      <NameSelect
        kind="opening"
        value={stage.rule.value}
        options={[...RENJU_OPENINGS, "swap2"]}
        onChange={stage.choose}
      />
      {most > 0 && (
        <Select
          label={t("choice.count")}
          value={stage.declared.value}
          options={Array.from({ length: most + 1 }, (_, count) => count)}
          name={(count) => (count ? String(count) : t("advice.undeclared"))}
          onChange={(count) => {
            stage.declared.value = count;
          }}
        />
      )}
      {stage.hasOffers.value && (
        <TextField
          label={t("advice.offers")}
          value={stage.offers.value}
          onInput={(text) => {
            stage.offers.value = text;
          }}
        />
      )}
      {advice ? (
        <>
          <Plan advice={advice} />
          <p class="muted">{say(advice.remark)}</p>
          {advice.table.length > 0 && <Table advice={advice} canPlay={board.stones.length === 3} />}
          <p class="muted">{t("advice.about", { nodes: compact(analysis.progress.value?.nodes ?? 0) })}</p>
        </>
      ) : (
        <p class="muted">{waiting}</p>
      )}
    </div>
  );
}
