import type { Message } from "../../generated/core";

/** One of the site's own files, which the build has packed. */
export async function download(url: string): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    const unpacked = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await unpacked.arrayBuffer());
  } catch {
    throw { key: "notice.noDownload", args: {} } satisfies Message;
  }
}
