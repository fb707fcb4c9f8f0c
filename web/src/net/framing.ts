// Large messages travel as chunks of one raw DEFLATE stream.

import { LAST_CHUNK, MAX_FRAME, MAX_HOST_MESSAGE, MORE_CHUNKS } from "./generated/transport";

const BLOCK_HEADER = 5;

export type Bytes = Uint8Array<ArrayBuffer>;

/**
 * Cuts a message into chunks of one stored block each. Compressing would be asynchronous, and
 * what a client sends is at most a little over one chunk.
 */
export function toChunks(message: Uint8Array): Bytes[] {
  const chunks: Bytes[] = [];
  const room = MAX_FRAME - 1 - BLOCK_HEADER;
  for (let start = 0; start < message.length; start += room) {
    const part = message.subarray(start, start + room);
    const last = start + room >= message.length;
    const chunk = new Uint8Array(1 + BLOCK_HEADER + part.length);
    const size = part.length;
    chunk.set([last ? LAST_CHUNK : MORE_CHUNKS, last ? 1 : 0, size, size >> 8, ~size, ~size >> 8]);
    chunk.set(part, 1 + BLOCK_HEADER);
    chunks.push(chunk);
  }
  return chunks;
}

/** Joins chunks into messages. */
export class Assembler {
  private parts: Bytes[] = [];
  private size = 0;

  constructor(private readonly limit = MAX_HOST_MESSAGE) {}

  /** Takes a chunk, and returns the message once it is whole. Throws on bad framing. */
  add(chunk: Bytes): (() => Promise<string>) | undefined {
    if (chunk[0] !== LAST_CHUNK && chunk[0] !== MORE_CHUNKS)
      throw new Error("a chunk has an unknown first byte");
    this.size += chunk.length;
    if (this.size > this.limit) throw new Error("a message is too large");
    this.parts.push(chunk.subarray(1));
    if (chunk[0] === MORE_CHUNKS) return undefined;
    const packed = new Blob(this.parts);
    this.parts = [];
    this.size = 0;
    return () => this.inflate(packed);
  }

  private async inflate(packed: Blob): Promise<string> {
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += decoder.decode(part.value, { stream: true });
      if (text.length > this.limit) {
        await reader.cancel();
        throw new Error("a message is too large");
      }
    }
    return text + decoder.decode();
  }
}
