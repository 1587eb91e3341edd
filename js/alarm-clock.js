/**
 * A timer that holds one alarm. Even at 0 ms it rings after the messages that are already waiting.
 * @param {() => void} ring
 * @returns {(milliseconds?: number | null) => void} replaces the alarm, or clears it
 */
export function alarmClock(ring) {
  // Nested timeouts take at least 4 ms, which would idle a tenth of the search. A channel has no such floor.
  const { port1, port2 } = new MessageChannel();
  let latest = 0;
  /** @param {number} alarm */
  const ringIfLatest = (alarm) => alarm === latest && ring();
  port1.onmessage = ({ data }) => ringIfLatest(data);
  return (milliseconds) => {
    latest += 1;
    if (milliseconds === 0) port2.postMessage(latest);
    else if (milliseconds) setTimeout(ringIfLatest, milliseconds, latest);
  };
}
