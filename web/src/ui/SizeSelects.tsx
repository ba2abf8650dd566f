import type { JSX } from "preact";
import { t } from "../app/words";
import { SIDES } from "./choices";
import { Select } from "./controls";

interface Size {
  width: number;
  height: number;
}

/** A board's width and height. A square board stays square when its width changes. */
export function SizeSelects({ size, onChange }: { size: Size; onChange: (size: Size) => void }): JSX.Element {
  const { width, height } = size;
  return (
    <>
      <Select
        label={t("terms.width")}
        value={width}
        options={SIDES}
        name={String}
        onChange={(side) => onChange({ width: side, height: height === width ? side : height })}
      />
      <Select
        label={t("terms.height")}
        value={height}
        options={SIDES}
        name={String}
        onChange={(side) => onChange({ width, height: side })}
      />
    </>
  );
}
