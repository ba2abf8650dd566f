import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Message } from "../../generated/core";
import { longCall } from "../app/core";
import { causeOf, notify } from "../app/notices";
import { say, t } from "../app/words";
import { queue, record } from "../study/controller";
import { ENCODINGS } from "../ui/choices";
import { NameSelect, Select, TextField } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { stem } from "./sharing";
import { download } from "./transfer";

const FORMATS = ["sgf", "lib", "psq"] as const;

export function SaveDialog({ title, onClose }: { title: string; onClose: () => void }): JSX.Element {
  const initial = {
    name: stem(title),
    format: "sgf" as (typeof FORMATS)[number],
    encoding: record()?.entry.encoding ?? "utf-8",
  };
  const chosen = useSignal(initial);
  const fault = useSignal<Message | undefined>(undefined);
  const { name, format, encoding } = chosen.value;
  const set = (changes: Partial<typeof initial>): void => {
    chosen.value = { ...chosen.value, ...changes };
    fault.value = undefined;
  };
  const save = async (): Promise<void> => {
    const fileName = `${name || "fivefold"}.${format}`;
    try {
      // SGF declares its encoding, so it needs no other than UTF-8.
      const { bytes, remarks } = await queue.attempt(() =>
        longCall((core) => core.files.save([record()?.sgf ?? ""], fileName, format === "sgf" ? "utf-8" : encoding)),
      );
      download(new Blob([bytes as BlobPart]), fileName);
      notify({ messages: remarks, isLasting: true });
      onClose();
    } catch (error) {
      fault.value = causeOf(error);
    }
  };
  return (
    <Dialog
      title={t("files.save")}
      onClose={onClose}
      submit={{ label: t("files.saveNow"), run: () => void save() }}
      fault={fault.value && t("files.notSaved", { cause: say(fault.value) })}
    >
      <TextField label={t("detail.GN")} value={name} onInput={(text) => set({ name: text })} />
      <Select
        label={t("files.format")}
        value={format}
        options={FORMATS}
        name={(one) => t(`format.${one}`)}
        onChange={(one) => set({ format: one })}
      />
      {format !== "sgf" && (
        <NameSelect kind="encoding" value={encoding} options={ENCODINGS} onChange={(one) => set({ encoding: one })} />
      )}
    </Dialog>
  );
}
