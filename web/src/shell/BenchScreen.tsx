import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { longCall } from "../app/core";
import { complain } from "../app/notices";
import { t } from "../app/words";
import { Button } from "../ui/controls";

const output = signal("");
const isRunning = signal(false);

async function run(): Promise<void> {
  isRunning.value = true;
  try {
    output.value += await longCall((core) => core.engine.bench());
  } finally {
    isRunning.value = false;
  }
}

/** The search of `pbrain-fivefold bench`, to compare a browser with a program. */
export function BenchScreen(): JSX.Element {
  return (
    <div class="page">
      <Button
        isPrimary
        label={t(isRunning.value ? "play.thinking" : "screen.bench")}
        isDisabled={isRunning.value}
        onClick={() => run().catch(complain)}
      />
      <pre>{output.value}</pre>
    </div>
  );
}
