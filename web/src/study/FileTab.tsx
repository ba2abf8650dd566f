import { useSignal } from "@preact/signals";
import {
  ChartSpline,
  ClipboardPaste,
  Copy,
  Download,
  FolderOpen,
  GraduationCap,
  Grid3x3,
  Image,
  Info,
  Link,
  Plus,
} from "lucide";
import type { JSX } from "preact";
import type { StudyView } from "../../generated/core";
import { go } from "../app/route";
import { named, t } from "../app/words";
import { askForFile, askForText } from "../files/opening";
import { SaveDialog } from "../files/SaveDialog";
import { copyLink, copyMoves, savePicture } from "../files/sharing";
import { reviewGame } from "../review/controller";
import { Button } from "../ui/controls";
import { titleOf } from "../ui/headings";
import { commitComment, queue, record } from "./controller";
import { Details, NewStudy } from "./dialogs";
import { PlayOn } from "./PlayOn";

export function FileTab({ view }: { view: StudyView }): JSX.Element {
  const dialog = useSignal<"new" | "details" | "save" | "play" | undefined>(undefined);
  const show = (name: typeof dialog.value) => (): void => {
    dialog.value = name;
  };
  const review = (): void => {
    void queue.run(async () => reviewGame(record()?.sgf ?? "", view.path));
  };
  const drill = (): void => {
    commitComment();
    void queue.run(async () => go("drill", record()?.entry.id));
  };
  const title = titleOf(record()?.entry.heading ?? view.heading);
  const { rule, width, height } = view.board;
  return (
    <div class="scrolling">
      <p class="file-name">
        <b>{title}</b> <span class="muted">{`${named("rule", rule)} · ${width}×${height}`}</span>
      </p>
      <div class="buttons even">
        <Button label={t("study.playOn")} icon={Grid3x3} isDisabled={view.board.isOver} onClick={show("play")} />
        <Button label={t("play.review")} icon={ChartSpline} isDisabled={view.heading.moves === 0} onClick={review} />
        <Button label={t("screen.drill")} icon={GraduationCap} onClick={drill} />
        <Button label={t("files.open")} icon={FolderOpen} keys="Ctrl+O" onClick={askForFile} />
        <Button label={t("files.paste")} icon={ClipboardPaste} keys="Ctrl+V" onClick={askForText} />
        <Button label={t("files.save")} icon={Download} onClick={show("save")} />
        <Button label={t("files.picture")} icon={Image} onClick={() => savePicture(title)} />
        <Button label={t("files.copyMoves")} icon={Copy} onClick={copyMoves} />
        <Button label={t("files.copyLink")} icon={Link} onClick={copyLink} />
        <Button label={t("study.details")} icon={Info} onClick={show("details")} />
        <Button label={t("study.new")} icon={Plus} onClick={show("new")} />
      </div>
      {dialog.value === "new" && <NewStudy view={view} onClose={show(undefined)} />}
      {dialog.value === "details" && <Details view={view} onClose={show(undefined)} />}
      {dialog.value === "play" && <PlayOn view={view} onClose={show(undefined)} />}
      {dialog.value === "save" && <SaveDialog title={title} onClose={show(undefined)} />}
    </div>
  );
}
