// Carries out the orders of app/far/outbox.py. This is a bundle of its own, loaded only for a far game.

import { AbstractRelay } from "nostr-tools/abstract-relay";
import { finalizeEvent, verifyEvent } from "nostr-tools/pure";
import { eventOf, KIND, keysOf, seal, unseal } from "./envelope.js";

const ANSWER_MS = 10_000;

/** Each relay's connections, by the secrets of their games. @type {Map<string, Map<string, AbstractRelay>>} */
const connections = new Map();

/** Says whether there was a connection. @param {string} address */
function leave(address) {
  const relays = new Set(connections.get(address)?.values());
  connections.delete(address);
  for (const relay of relays) {
    relay.openSubs.clear(); // or it would write to the socket that it has closed
    relay.close();
  }
  return relays.size > 0;
}

/** @type {(address: string, secrets: string[], tell: Send<"outbox">) => Promise<void>} */
async function connect(address, secrets, tell) {
  const relay = new AbstractRelay(address, { verifyEvent, enablePing: true });
  const isCurrent = () => connections.get(address)?.get(secrets[0]) === relay;
  const lose = () => isCurrent() && leave(address) && tell("lost", { relay: address });
  const byAuthor = new Map(secrets.map((secret) => [keysOf(secret).author, secret]));
  const alone = secrets.length === 1;
  /** @type {import("nostr-tools/abstract-relay").Subscription | undefined} */
  let latest;
  function subscribe() {
    if (!isCurrent()) return;
    const earlier = latest;
    const asked = relay.subscribe([{ kinds: [KIND], authors: [...byAuthor.keys()] }], {
      eoseTimeout: 2 * ANSWER_MS, // Python gives up first
      onevent({ pubkey, content, tags, created_at: at }) {
        const identifier = tags.find(([name]) => name === "d")?.[1];
        tell("message", { ...unseal(byAuthor.get(pubkey) ?? "", content), relay: address, identifier, at });
      },
      oneose: () => isCurrent() && tell("caught_up", { relay: address, secrets }),
      onclose(reason) {
        // strfry puts "ERROR: " before the standard prefix.
        const wantsKey = String(reason).includes("auth-required:");
        if (wantsKey) tell("challenged", { relay: address });
        const willSignIn = wantsKey && alone && !earlier && !asked.eosed;
        if (asked === latest && !willSignIn) lose();
      },
    });
    latest = asked;
    earlier?.close();
  }
  // NIP-42. Whatever the answer, ask again: some relays give none, and some serve a key that they have refused.
  relay.onauth = async (challenge) => {
    tell("challenged", { relay: address });
    const event = finalizeEvent(challenge, keysOf(secrets[0]).signing);
    queueMicrotask(() => relay.auth(async () => event).then(subscribe, subscribe));
    return event;
  };
  Object.assign(relay, { onclose: lose, publishTimeout: ANSWER_MS });
  for (const secret of secrets) connections.get(address)?.set(secret, relay);
  await relay.connect().then(subscribe, lose);
}

/** @type {(address: string, groups: string[][], tell: Send<"outbox">) => Promise<unknown>} */
function follow(address, groups, tell) {
  leave(address);
  connections.set(address, new Map());
  return Promise.all(groups.map((secrets) => connect(address, secrets, tell)));
}

/** An event that the relay has taken comes back as a message. @type {(order: py.Sending, tell: Send<"outbox">) => void} */
function send(order, tell) {
  const { relay, secret, at } = order;
  const published = connections.get(relay)?.get(secret)?.publish(eventOf(order)) ?? Promise.reject();
  published.catch(() => tell("refused", { relay, secret, at }));
}

/** The host may edit it at any time. With the site out of reach, the browser's last copy will do. */
async function relayList() {
  const response = await fetch("relays.json", { cache: "no-cache" }).catch(() =>
    fetch("relays.json", { cache: "force-cache" }),
  );
  return response.ok ? response.text() : response.status === 404 ? "" : null;
}

/** @type {(tell: Send<"outbox">) => (orders: py.Orders) => void} */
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
    for (const [secret, sealed] of orders.unseal ?? []) tell("message", unseal(secret, sealed));
    for (const [relay, groups] of orders.follow ?? []) follow(relay, groups, tell).catch(() => tell("lost", { relay }));
    for (const order of orders.send ?? []) send(order, tell);
  };
}
