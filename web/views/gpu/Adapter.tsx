import type { VNode } from 'preact';
import { findAdapter } from '../../../src/algorithms/quad/gpu/device.ts';
import { messageOf } from '../../../src/runtime/errors.ts';
import { useLoaded } from '../../components/use-loaded.ts';

async function describeAdapter(): Promise<[title: string, text: string]> {
  try {
    const { name, software } = (await findAdapter()).label;
    if (!software) return ['This device has a GPU', `${name}.`];
    return [
      'This browser has only a software adapter',
      `${name}. A run checks the answers, but its speeds say nothing about GPUs.`,
    ];
  } catch (error) {
    return ['This browser has no GPU to use', `${messageOf(error)}. A run measures only the CPU.`];
  }
}

/** What a run would use. */
export function Adapter(): VNode {
  const found = useLoaded(describeAdapter);
  return (
    <p class="card gpu-adapter" aria-live="polite">
      {found ? (
        <>
          <b>{found[0]}:</b> {found[1]}
        </>
      ) : (
        'Looking for a GPU…'
      )}
    </p>
  );
}
