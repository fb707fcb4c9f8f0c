import {
  BASE_BITS,
  MAX_DATAGRAM,
  MAX_POSES,
  MAX_ZOOM,
  PONG_SIZE,
  SNAPSHOT_HEADER,
  WINDOW,
} from "../generated/transport";
import { type Ack, type Datagram, DatagramError, fitsFloat32, KIND, newer, type Pose } from "./datagram";
import { type Baseline, predictedPose, wholePose } from "./predict";
import { RangeReader } from "./range-reader";
import { EXACT, MODEL_SIZE, ODDS, RecordCursor } from "./record";

interface Snapshot {
  seq: number;
  model: Int16Array;
  poses: Map<number, Baseline>;
}

/**
 * Reads one connection's datagrams from the host, in whatever order they come. Of two poses for a
 * handle, the one with the newer tick counts.
 */
export class Decoder {
  readonly #kept = new Map<number, Snapshot>();
  /** The newest snapshot's number, counting on where the 16 bits on the wire wrap, and its tick. */
  #newest = -1;
  #tick = 0;
  #bits = 0n;
  #received = 0;

  /** The snapshots that were read. */
  get received(): number {
    return this.#received;
  }

  /** The snapshots before the newest that have not been read. */
  get lost(): number {
    return Math.max(this.#newest + 1 - this.#received, 0);
  }

  /** What to tell the host. */
  ack(): Ack | undefined {
    return this.#received === 0 ? undefined : { seq: this.#newest & 0xffff, bits: this.#bits };
  }

  /** Throws a DatagramError, after which the decoder is as it was. The poses are the caller's to keep. */
  decode(data: Uint8Array): Datagram {
    const view = new DataView(data.buffer, data.byteOffset, data.byteLength);
    if (data.length === PONG_SIZE && data[0] === KIND.pong) {
      return { kind: "pong", sent: view.getUint32(1, true), tick: view.getUint32(5, true) };
    }
    if (data.length <= SNAPSHOT_HEADER || data[0] !== KIND.snapshot) {
      throw new DatagramError("it is neither a snapshot nor a pong");
    }
    if (data.length > MAX_DATAGRAM) throw new DatagramError("it is too long");

    const tick = view.getUint32(3, true);
    const seq = this.#widen(view.getUint16(1, true), tick);
    const wanted = !this.#find(seq) && this.#newest - seq < WINDOW;
    const snapshot = wanted ? this.#read(seq, tick, data.subarray(SNAPSHOT_HEADER)) : undefined;
    if (!snapshot) return { kind: "snapshot", tick, poses: [] };
    this.#keep(snapshot, tick);
    return { kind: "snapshot", tick, poses: Array.from(snapshot.poses.values(), copy) };
  }

  /** The tick tells which way a snapshot's number lies, however long the silence. */
  #widen(seq: number, tick: number): number {
    const ahead = (seq - this.#newest) & 0xffff;
    if (this.#received === 0) return seq;
    if (tick === this.#tick) return this.#newest + ((ahead << 16) >> 16);
    return this.#newest + (newer(tick, this.#tick) ? ahead || 0x10000 : ahead - 0x10000);
  }

  #keep(snapshot: Snapshot, tick: number): void {
    const ahead = snapshot.seq - this.#newest;
    this.#kept.set(snapshot.seq & (WINDOW - 1), snapshot);
    if (ahead > 0) {
      this.#bits = BigInt.asUintN(64, (this.#bits << BigInt(Math.min(ahead, 64))) | 1n);
      this.#newest = snapshot.seq;
      this.#tick = tick;
    } else {
      this.#bits = BigInt.asUintN(64, this.#bits | (1n << BigInt(-ahead)));
    }
    this.#received++;
  }

  #find(seq: number): Snapshot | undefined {
    const snapshot = this.#kept.get(seq & (WINDOW - 1));
    return snapshot?.seq === seq ? snapshot : undefined;
  }

  /** Gives nothing for a snapshot that builds on one no longer kept. */
  #read(seq: number, tick: number, data: Uint8Array): Snapshot | undefined {
    const snapshot: Snapshot = { seq, model: new Int16Array(MODEL_SIZE), poses: new Map() };
    const reader = new RangeReader(data, snapshot.model);
    const base = reader.raw(BASE_BITS);
    if (base > 0) {
      const from = this.#find(seq - base);
      if (!from) return undefined;
      snapshot.model.set(from.model);
    }
    const record = new RecordCursor(reader, base);
    do {
      record.readHead();
      if (snapshot.poses.size === MAX_POSES || !inRange(record)) {
        throw new DatagramError("a record is out of range");
      }
      const pose = this.#readPose(record, seq, tick);
      if (!pose) return undefined;
      if (!fitsFloat32(pose.position)) throw new DatagramError("a position is not finite");
      snapshot.poses.set(pose.handle, pose);
    } while (reader.flag(ODDS.more));
    if (!reader.finished) throw new DatagramError("its length does not match its records");
    return snapshot;
  }

  #readPose(record: RecordCursor, seq: number, tick: number): Baseline | undefined {
    if (record.whole) {
      record.readWhole();
      return wholePose(record, tick);
    }
    const latest = this.#find(seq - record.latest)?.poses.get(record.handle);
    const earlier = this.#find(seq - record.latest - record.earlier)?.poses.get(record.handle);
    if (!latest || !earlier) return undefined;
    record.readPredicted(latest);
    return predictedPose(record, tick, latest, earlier);
  }
}

function inRange({ handle, grain, zoom, whole, latest, earlier }: RecordCursor): boolean {
  return handle <= 0xffffffff && grain <= EXACT && zoom <= MAX_ZOOM && (whole || latest + earlier < WINDOW);
}

function copy({ handle, position, rotation, resting }: Pose): Pose {
  return { handle, position: [...position], rotation: [...rotation], resting };
}
