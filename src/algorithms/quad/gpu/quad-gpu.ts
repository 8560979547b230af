import source from '#wasm/simd/quad';
import { checkCount, checkKind, checkOptions } from '../../../runtime/checks.ts';
import { refuse } from '../../../runtime/errors.ts';
import { withHeap } from '../../../runtime/heap.ts';
import { Kernel } from '../../../runtime/kernel.ts';
import { publicSeed } from '../../../runtime/public-seed.ts';
import type { Bytes, CipherInfo, CipherParams } from '../../../runtime/types.ts';
import { buildTables, type QuadExports } from '../build.ts';
import { type QuadSize, quadInfo } from '../info.ts';
import { checkBudget, choosePlan, columnBytes, DEFAULT_MEMORY_BUDGET, type Plan } from '../plan.ts';
import { type AdapterLabel, allocate, BUFFER_USAGE, openDevice } from './device.ts';
import { type Layout, layoutOf, packRows, QUAD_GPU_FORMS, type QuadGpuForm, rowsBytes } from './layout.ts';
import { Session } from './session.ts';
import { type QuadGpuStreams, type Runner, Streams } from './streams.ts';

export type { AdapterLabel, QuadGpuForm, QuadGpuStreams };

/** One QUAD system, and how a GPU is to evaluate it. */
export interface QuadGpuOptions extends QuadSize {
  /** 32 public bytes from which the equations are derived, in place of the package's own. */
  seed?: Uint8Array;
  /** The default is `tables` where the CPU would use them, and `optimised` elsewhere. */
  form?: QuadGpuForm;
  /** The most bytes that the coefficients or tables may take on the GPU. The default is 32 MiB. */
  memoryBudget?: number;
  /** The default is `navigator.gpu`. */
  gpu?: GPU;
}

/** QUAD on a GPU. It gives the bytes of `quad`, and like it has no authentication. */
export interface QuadGpu {
  readonly info: CipherInfo;
  readonly form: QuadGpuForm;
  /** The GPU memory of the coefficients or tables. */
  readonly tableBytes: number;
  /** The adapter in use, which can change when a device is lost or released. */
  readonly adapter: AdapterLabel;
  /** One message, which is copied at once. */
  encrypt(params: CipherParams, data: Uint8Array): Promise<Bytes>;
  decrypt(params: CipherParams, data: Uint8Array): Promise<Bytes>;
  /** Sets up a stream for each key and nonce. `signal` stops that between two dispatches. */
  streams(list: CipherParams[], options?: { signal?: AbortSignal }): Promise<QuadGpuStreams>;
  /** Frees the device once calls in progress have ended. Live streams stay valid: the next call gets another. */
  release(): Promise<void>;
}

/** The form, and the kernel's plan whose rows it reads. */
function chooseForm(
  id: string,
  { field, n, form, memoryBudget }: QuadGpuOptions,
): { layout: Layout; plan: Plan } {
  const allowed = QUAD_GPU_FORMS.filter((name) => field === 2 || name !== 'tables');
  if (form !== undefined && !allowed.includes(form)) {
    const got = typeof form === 'string' ? form : typeof form;
    refuse(`${id}: form must be one of ${allowed.join(', ')}, got ${got}`);
  }
  const planFor = (chosen: QuadGpuForm): { layout: Layout; plan: Plan } => {
    const plan = choosePlan({ field, n, memoryBudget, method: chosen === 'tables' ? 'cyclic' : 'classical' });
    return { layout: layoutOf({ field, n }, chosen, plan), plan };
  };
  if (form) return planFor(form);
  if (choosePlan({ field, n, memoryBudget }).method !== 'cyclic') return planFor('optimised');
  const tables = planFor('tables');
  // Padding makes the tables a little larger on the GPU.
  return rowsBytes(tables.layout) <= (memoryBudget ?? DEFAULT_MEMORY_BUDGET) ? tables : planFor('optimised');
}

/** The WebAssembly kernel derives the rows, in an instance that is dropped once they are uploaded. */
async function upload(
  device: GPUDevice,
  id: string,
  layout: Layout,
  seed: Uint8Array,
  plan: Plan,
): Promise<GPUBuffer> {
  const buffer = await allocate(
    device,
    id,
    rowsBytes(layout),
    BUFFER_USAGE.storage | BUFFER_USAGE.copyTarget,
  );
  const kernel = new Kernel(withHeap(source, id, plan.tableBytes), (wasm: QuadExports) =>
    buildTables(wasm, layout, seed, plan),
  );
  await kernel.preload();
  const stride = layout.form === 'tables' ? plan.stride : columnBytes(layout);
  device.queue.writeBuffer(buffer, 0, packRows(layout, kernel.get(), stride));
  return buffer;
}

/**
 * QUAD(field, n, n) on WebGPU, for research: the sizes and bytes of `quad`, from asynchronous calls. A GPU is
 * worth it only for many streams at once. Each object holds a device of its own until `release()`.
 *
 * Throws `unsupported` without WebGPU or an adapter, and `memory` past the budget or the adapter's limits. A call
 * during which the device is lost throws `unsupported`, and the next one asks for a new device.
 * @example
 * import { quadGpu } from 'cipherbench/research/quad-gpu';
 * if (globalThis.navigator?.gpu) {
 *   const cipher = await quadGpu({ field: 2, n: 160 });
 *   const random = (length) => crypto.getRandomValues(new Uint8Array(length));
 *   const list = Array.from({ length: 256 }, () => ({ key: random(20), nonce: random(10) }));
 *   const streams = await cipher.streams(list);
 *   const keystreams = await streams.update(list.map(() => new Uint8Array(1000)));
 *   streams.dispose();
 *   await cipher.release();
 * }
 */
export async function quadGpu(options: QuadGpuOptions): Promise<QuadGpu> {
  checkCount('quadGpu', arguments, 1);
  checkOptions('quadGpu', ['field', 'n', 'seed', 'form', 'memoryBudget', 'gpu'], options);
  const { field, n, form, memoryBudget, gpu } = options;
  const info = quadInfo({ field, n });
  const seed = publicSeed(info.id, options.seed);
  const { layout, plan } = chooseForm(info.id, { field, n, form, memoryBudget });
  checkBudget(layout, rowsBytes(layout), memoryBudget);

  const connect = async (): Promise<Session> => {
    const { device, adapter } = await openDevice(gpu);
    try {
      const opened = new Session(device, adapter, layout, await upload(device, info.id, layout, seed, plan));
      await opened.preload();
      return opened;
    } catch (error) {
      device.destroy();
      throw error;
    }
  };
  let session = await connect();

  // Calls share the session's buffers, so they take turns.
  let lastCall: Promise<unknown> = Promise.resolve();
  const inTurn = (call: () => Promise<void> | void): Promise<void> => {
    const outcome = lastCall.then(call);
    lastCall = outcome.catch(() => {});
    return outcome;
  };
  const run: Runner = (makeJobs, check) =>
    inTurn(async () => {
      check();
      if (session.isLost) session = await connect();
      await session.run(makeJobs(), check);
    });

  async function streams(list: CipherParams[], options: { signal?: AbortSignal } = {}): Promise<Streams> {
    checkCount(info.id, arguments, 2);
    checkOptions(info.id, ['signal'], options);
    const { signal } = options;
    checkKind(info.id, 'signal', signal, 'AbortSignal');
    const opened = new Streams(info, layout, run, list);
    await opened.setUp(signal);
    return opened;
  }

  async function encrypt(params: CipherParams, data: Uint8Array): Promise<Bytes> {
    checkCount(info.id, arguments, 2);
    const opened = new Streams(info, layout, run, [params]);
    try {
      // Calls take turns, so the update can be asked for, and its data copied, before the set-up has run.
      const [, [result]] = await Promise.all([opened.setUp(), opened.update([data])]);
      return result;
    } finally {
      opened.dispose();
    }
  }

  return {
    info,
    form: layout.form,
    tableBytes: rowsBytes(layout),
    get adapter() {
      return session.adapter;
    },
    encrypt,
    decrypt: encrypt,
    streams,
    release: () => inTurn(() => session.close()),
  };
}
