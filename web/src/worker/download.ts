import type { Message } from "../../generated/core";

/** A download that gets nothing for this long has failed. */
const STALL_MS = 30_000;

/** One of the site's own files, which the build has packed. `onBytes` hears how much of it has arrived. */
export async function download(url: string, onBytes?: (bytes: number) => void): Promise<Uint8Array> {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(), STALL_MS);
  let timer = watch();
  let bytes = 0;
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, onwards) {
      clearTimeout(timer);
      timer = watch();
      bytes += chunk.length;
      onBytes?.(bytes);
      onwards.enqueue(chunk);
    },
  });
  try {
    const { ok, body } = await fetch(url, { signal: stall.signal });
    if (!ok || !body) throw new Error("no such file");
    const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  } catch {
    throw { key: "notice.noDownload", args: {} } satisfies Message;
  } finally {
    clearTimeout(timer);
  }
}
