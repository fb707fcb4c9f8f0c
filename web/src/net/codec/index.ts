/** The datagrams of docs/manual/datagrams.md: a decoder for the host's, and an encoder for the client's. */
export { withPoses } from "./columns";
export { type Ack, type Datagram, DatagramError, newer, type Pose } from "./datagram";
export { Decoder } from "./decoder";
export { encodeInput, type Input, type StreamPose } from "./input";
