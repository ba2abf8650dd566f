import {
  Circle,
  FlipHorizontal2,
  type IconNode,
  MousePointer2,
  RotateCw,
  Square,
  Trash2,
  Triangle,
  Type,
  X,
} from "lucide";
import type { JSX } from "preact";
import type { StudyView } from "../../generated/core";
import { t } from "../app/words";
import { StoneIcon } from "../board/Status";
import { Button } from "../ui/controls";
import { run } from "./controller";
import { TOOLS, type Tool, tool } from "./tools";

const ICONS: Record<Exclude<Tool, "black" | "white">, IconNode> = {
  move: MousePointer2,
  letter: Type,
  triangle: Triangle,
  square: Square,
  circle: Circle,
  cross: X,
};

function ToolButton({ name }: { name: Tool }): JSX.Element {
  const icon = name === "black" || name === "white" ? <StoneIcon side={name} /> : ICONS[name];
  const choose = (): void => {
    tool.value = name;
  };
  return <Button isBare label={t(`tool.${name}`)} icon={icon} isPressed={tool.value === name} onClick={choose} />;
}

export function EditTab({ view }: { view: StudyView }): JSX.Element {
  const { board, at } = view;
  const other = board.mover === "black" ? "white" : "black";
  return (
    <div class="scrolling">
      <fieldset class="toolbar" aria-label={t("tool.label")}>
        {TOOLS.map((name) => (
          <ToolButton key={name} name={name} />
        ))}
      </fieldset>
      <p class="muted">{t("tool.about", { tool: tool.value })}</p>
      <div class="buttons even">
        <Button
          label={t("study.giveMove", { side: t(`side.${other}`) })}
          onClick={() => run({ do: "mover", side: other })}
        />
        <Button
          label={t("study.mark")}
          isPressed={view.isMarked}
          isDisabled={at === 0}
          onClick={() => run({ do: "mark", on: !view.isMarked })}
        />
        <Button label={t("study.turn")} icon={RotateCw} keys="R" onClick={() => run({ do: "turn" })} />
        <Button label={t("study.mirror")} icon={FlipHorizontal2} keys="M" onClick={() => run({ do: "mirror" })} />
        <Button
          label={t("study.promote")}
          isDisabled={!view.path.some(Boolean)}
          onClick={() => run({ do: "promote" })}
        />
        <Button
          label={t("study.delete")}
          icon={Trash2}
          keys="Del"
          isDisabled={at === 0}
          onClick={() => run({ do: "delete" })}
        />
      </div>
    </div>
  );
}
