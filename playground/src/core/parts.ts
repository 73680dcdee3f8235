// The WebAssembly comes in two files, so that the first answer need not wait for all of it. The
// first is a module in which every function that the gallery never calls is a trap. The second has the
// bodies of those functions.

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

export type Bytes = Uint8Array<ArrayBuffer>;

/** An unsigned LEB128 number, and the offset after it. */
export function readNumber(bytes: Bytes, start: number): [value: number, end: number] {
  for (let [value, at] = [0, start]; ; at++) {
    const byte = bytes[at];
    if (byte === undefined) throw new RangeError("the WebAssembly is cut short");
    value += (byte & 0x7f) * 128 ** (at - start);
    if (byte < 0x80) return [value, at + 1];
  }
}

export function writeNumber(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...writeNumber(value >>> 7)];
}

export function concat(pieces: ArrayLike<number>[]): Bytes {
  const all = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

/** A count, and then each body after its length, as in a code section. */
export function writeBodies(bodies: Bytes[]): Bytes {
  const sized = bodies.flatMap((body) => [writeNumber(body.length), body]);
  return concat([writeNumber(bodies.length), ...sized]);
}

function readBodies(bytes: Bytes): Bytes[] {
  const [count, first] = readNumber(bytes, 0);
  let at = first;
  return Array.from({ length: count }, () => {
    const [length, start] = readNumber(bytes, at);
    at = start + length;
    return bytes.subarray(start, at);
  });
}

/** A copy of a module with each function's body replaced. */
export function mapBodies(module: Bytes, map: (body: Bytes, index: number) => Bytes): Bytes {
  for (let at = HEADER_BYTES; ;) {
    const [length, start] = readNumber(module, at + 1);
    const end = start + length;
    if (module[at] === CODE_SECTION) {
      const code = writeBodies(readBodies(module.subarray(start, end)).map(map));
      const [before, after] = [module.subarray(0, at + 1), module.subarray(end)];
      return concat([before, writeNumber(code.length), code, after]);
    }
    at = end;
  }
}

/** `rest` has an empty body for each function that `first` has whole. */
export function join(first: Bytes, rest: Bytes): Bytes {
  const bodies = readBodies(rest);
  return mapBodies(first, (body, index) => (bodies[index]?.length ? bodies[index] : body));
}
