// Carries out the orders of app/far/post_office.py. This is a bundle of its own, loaded only for a far game.

import { AbstractRelay } from "nostr-tools/abstract-relay";
import { finalizeEvent, verifyEvent } from "nostr-tools/pure";
import { eventOf, KIND, keysOf, seal, unseal } from "./envelope.js";

export { renderSVG as qrCode } from "uqr";

const ANSWER_MS = 10_000;

/** @type {Map<string, AbstractRelay>} */
const connections = new Map();

/** Says whether there was a connection. @param {string} address */
function leave(address) {
  const relay = connections.get(address);
  connections.delete(address);
  relay?.openSubs.clear(); // or it would write to the socket that it has closed
  relay?.close();
  return Boolean(relay);
}

/** @type {(address: string, secrets: string[], tell: Send<"post">) => Promise<void>} */
async function follow(address, secrets, tell) {
  leave(address);
  if (!secrets.length) return;
  const relay = new AbstractRelay(address, { verifyEvent, enablePing: true });
  const isCurrent = () => connections.get(address) === relay;
  const lose = () => isCurrent() && leave(address) && tell("lost", { relay: address });
  const byAuthor = new Map(secrets.map((secret) => [keysOf(secret).author, secret]));
  const subscribe = () =>
    relay.subscribe([{ kinds: [KIND], authors: [...byAuthor.keys()] }], {
      id: "games",
      eoseTimeout: 2 * ANSWER_MS, // Python gives up first
      onevent({ pubkey, content, tags, created_at: at }) {
        const slot = tags.find(([name]) => name === "d")?.[1];
        tell("letter", { ...unseal(byAuthor.get(pubkey) ?? "", content), relay: address, slot, at });
      },
      oneose: () => isCurrent() && tell("caught_up", { relay: address, secrets }),
      onclose: (reason) => String(reason).startsWith("auth-required") || lose(),
    });
  // NIP-42: sign in as each game, and then ask again.
  relay.onauth = async (challenge) => {
    const [first, ...others] = secrets.map((secret) => finalizeEvent({ ...challenge }, keysOf(secret).signing));
    await Promise.all(others.map((event) => relay.send(JSON.stringify(["AUTH", event]))));
    relay.auth(async () => first).then(subscribe, () => {});
    return first;
  };
  connections.set(address, Object.assign(relay, { onclose: lose, publishTimeout: ANSWER_MS }));
  await relay.connect().then(subscribe, lose);
}

/** @type {(order: py.Sending, tell: Send<"post">) => Promise<void>} */
async function send(order, tell) {
  const { relay, secret, at } = order;
  const published = connections.get(relay)?.publish(eventOf(order)) ?? Promise.reject();
  const taken = await published.then(
    () => true,
    () => false,
  );
  tell("sent", { relay, secret, at, taken });
}

/** The host may edit it at any time. With the site out of reach, the browser's last copy will do. */
async function relayList() {
  const response = await fetch("relays.json", { cache: "no-cache" }).catch(() =>
    fetch("relays.json", { cache: "force-cache" }),
  );
  return response.ok ? response.text() : response.status === 404 ? "" : null;
}

/** @type {(tell: Send<"post">) => (orders: py.Orders) => void} */
export function carrier(tell) {
  addEventListener("online", () => tell("woken"));
  addEventListener("offline", () => {
    for (const relay of [...connections.keys()]) if (leave(relay)) tell("lost", { relay });
  });
  document.addEventListener("visibilitychange", () => document.hidden || tell("woken"));
  return (orders) => {
    if (orders.list_relays)
      relayList()
        .catch(() => null)
        .then((text) => tell("listed", { text }));
    for (const order of orders.seal ?? []) tell("sealed", seal(order));
    for (const [secret, sealed] of orders.unseal ?? []) tell("letter", unseal(secret, sealed));
    for (const [relay, secrets] of orders.follow ?? [])
      follow(relay, secrets, tell).catch(() => tell("lost", { relay }));
    for (const order of orders.send ?? []) send(order, tell);
  };
}
