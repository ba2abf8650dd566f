import { useSignal } from "@preact/signals";
import { BookOpen, Grid3x3, Library, Microscope, Puzzle, Settings } from "lucide";
import type { JSX } from "preact";
import { useKeys } from "../app/keys";
import { address, route, type Screen } from "../app/route";
import { t } from "../app/words";
import { Paints } from "../board/Picture";
import { DrillScreen } from "../drill/DrillScreen";
import { OpenDialog } from "../files/OpenDialog";
import { askForFile, question } from "../files/opening";
import { RulesScreen } from "../learn/RulesScreen";
import { GamesScreen } from "../library/GamesScreen";
import { PlayScreen } from "../play/PlayScreen";
import { PuzzleScreen } from "../puzzles/PuzzleScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { StudyScreen } from "../study/StudyScreen";
import { Button, Icon } from "../ui/controls";
import { BenchScreen } from "./BenchScreen";
import { Notices, StorageWarning } from "./Notices";
import { SettingsDialog } from "./SettingsDialog";

const SCREENS: Record<Screen, () => JSX.Element> = {
  play: PlayScreen,
  analyse: StudyScreen,
  review: ReviewScreen,
  drill: DrillScreen,
  puzzles: PuzzleScreen,
  games: GamesScreen,
  rules: RulesScreen,
  bench: BenchScreen,
};

const MENU = [
  ["play", Grid3x3],
  ["analyse", Microscope],
  ["puzzles", Puzzle],
  ["games", Library],
  ["rules", BookOpen],
] as const;

const KEYS = { "Control+o": askForFile };

export function App(): JSX.Element {
  useKeys(KEYS);
  const showsSettings = useSignal(false);
  const showSettings = (isShown: boolean) => (): void => {
    showsSettings.value = isShown;
  };
  const { screen } = route.value;
  const Current = SCREENS[screen];
  return (
    <>
      <header>
        <span class="brand">
          <img src="icon.svg" alt="" />
          Fivefold
        </span>
        <nav aria-label={t("screen.menu")}>
          {MENU.map(([name, icon]) => (
            <a key={name} href={address(name)} aria-current={name === screen ? "page" : undefined}>
              <Icon of={icon} />
              <span>{t(`screen.${name}`)}</span>
            </a>
          ))}
        </nav>
        <Button isBare label={t("settings.title")} icon={Settings} onClick={showSettings(true)} />
      </header>
      <main tabindex={screen === "rules" ? 0 : undefined}>
        <h1 class="unseen">{t(`screen.${screen}`)}</h1>
        <StorageWarning />
        <Current />
        <Notices />
        <Paints />
        {question.value && <OpenDialog asked={question.value} />}
        {showsSettings.value && <SettingsDialog onClose={showSettings(false)} />}
      </main>
    </>
  );
}
