// Finds the functions that the examples call, and divides the module as `src/core/parts.ts` tells.

import { Instance } from "../src/core/instance";
import {
  concat,
  join,
  mapBodies,
  readNumber,
  writeBodies,
  writeNumber,
  type Bytes,
} from "../src/core/parts";

const [UNREACHABLE, END, I32_CONST, I32_STORE8] = [0x00, 0x0b, 0x41, 0x3a];
const TRAP = Uint8Array.of(/* no locals */ 0, UNREACHABLE, END);

/**
 * An instance whose functions each set a byte when called, at the address of their index. That is
 * the far end of the stack, which no example comes near.
 */
export async function tracing(module: Bytes): Promise<Instance> {
  const traced = mapBodies(module, (body, index) => {
    const [groups, first] = readNumber(body, 0);
    let start = first;
    // Each group of locals is a count and a type of one byte.
    for (let group = 0; group < groups; group++) start = readNumber(body, start)[1] + 1;
    const store = [
      I32_CONST,
      0,
      I32_CONST,
      1,
      I32_STORE8,
      /* alignment */ 0,
      ...writeNumber(index),
    ];
    return concat([body.subarray(0, start), store, body.subarray(start)]);
  });
  return new Instance(await WebAssembly.compile(traced));
}

export function split(module: Bytes, traced: Instance): { first: Bytes; rest: Bytes } {
  const [wasCalled, others] = [new Uint8Array(traced.memory), [] as Bytes[]];
  const first = mapBodies(module, (body, index) => {
    others.push(wasCalled[index] ? new Uint8Array() : body);
    return wasCalled[index] ? body : TRAP;
  });
  const rest = writeBodies(others);
  if (
    Buffer.compare(
      join(first, rest),
      mapBodies(module, (body) => body),
    ) !== 0
  ) {
    throw new Error("the two parts do not make up the module");
  }
  return { first, rest };
}
