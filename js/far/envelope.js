// A message as relays see it: signed by its player, encrypted for the game, and put in an event of the game's own key.
//
// NIP-78 lets a relay serve these events only to their author. So both players publish under one key, which comes
// from the invitation's secret, and the signature inside says which of them wrote.

import { sha256 } from "@noble/hashes/sha2.js";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { hexToBytes } from "nostr-tools/utils";

export const KIND = 30078;

/** @typedef {{signing: Uint8Array, author: string, cipher: Uint8Array}} Keys */

/** @type {Map<string, Keys>} */
const known = new Map();

/** @param {string} secret */
export function keysOf(secret) {
  let keys = known.get(secret);
  if (!keys) {
    const signing = sha256(new TextEncoder().encode(`crownhead relays ${secret}`));
    const author = getPublicKey(signing);
    keys = { signing, author, cipher: getConversationKey(signing, author) };
    known.set(secret, keys);
  }
  return keys;
}

/** @param {string} content */
const inner = (content) => ({ kind: KIND, created_at: 0, tags: [], content });

/** @param {py.Sealing} order */
export function seal({ secret, private: key, text }) {
  const { pubkey, id, sig } = finalizeEvent(inner(text), hexToBytes(key));
  return {
    secret,
    text,
    author: pubkey,
    sealed: encrypt(JSON.stringify([pubkey, id, sig, text]), keysOf(secret).cipher),
  };
}

/** One that cannot be decrypted, or whose signature is false, has no author. @type {(secret: string, sealed: string) => py.Messages["outbox"]["message"]} */
export function unseal(secret, sealed) {
  try {
    const [pubkey, id, sig, text] = JSON.parse(decrypt(sealed, keysOf(secret).cipher));
    if (verifyEvent({ ...inner(text), pubkey, id, sig })) return { secret, author: pubkey, text };
  } catch {}
  return { secret, author: "", text: "" };
}

/** @param {py.Sending} order */
export function eventOf({ secret, identifier, sealed, at, expires }) {
  const tags = Object.entries({ d: identifier, expiration: String(expires) });
  return finalizeEvent({ kind: KIND, created_at: at, tags, content: sealed }, keysOf(secret).signing);
}
