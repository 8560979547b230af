/** Safari has collected ports that no script held, and a lost message would stall the run for good. */
const waiting = new Set<MessageChannel>();

/** Lets messages in. A timer would be clamped to 4 ms, in which the processor slows down. */
export function nextTask(): Promise<void> {
  const channel = new MessageChannel();
  waiting.add(channel);
  return new Promise((resolve) => {
    channel.port1.onmessage = () => {
      channel.port1.close();
      waiting.delete(channel);
      resolve();
    };
    channel.port2.postMessage(0);
  });
}
