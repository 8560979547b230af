// One calling convention over every way of getting a secret to another party.
import type { Bytes } from '../../../runtime/types.ts';

/** Synchronous libraries stay so, or a promise would add its cost to theirs. */
export type Soon<Value> = Value | Promise<Value>;

export function after<Value, Next>(value: Soon<Value>, next: (value: Value) => Soon<Next>): Soon<Next> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** The public key is bytes, as it travels. The secret is in whatever form the library keeps. */
export interface KeyPair<Secret = unknown> {
  secret: Secret;
  publicKey: Bytes;
}

/** Party A's keys, what A receives, and what A must make of it. A form of the secret may be empty. */
export interface ExchangeVector {
  secret: Bytes;
  pkcs8: Bytes;
  publicKey: Bytes;
  received: Bytes;
  shared: Bytes;
}

/** What one party sends, and the secret or message that it then shares with the other. */
export interface Offer {
  sent: Bytes;
  shared: Bytes;
}

export interface Exchange<Secret = unknown> {
  keygen(): Soon<KeyPair<Secret>>;
  /** The vector's key pair. Where the library can, it derives the public key itself. */
  restore(vector: ExchangeVector): Soon<KeyPair<Secret>>;
  /** The shared secret or the message, from the peer's public key or ciphertext. */
  receive(secret: Secret, sent: Bytes): Soon<Bytes>;
  /** Transports only. ML-KEM draws a secret of its own in place of `message`. */
  send?(publicKey: Bytes, message: Bytes): Soon<Offer>;
  maxMessageBytes?: number;
  release?(): void;
}

/** The other party's side of an agreement: a fresh key pair, and its view of the secret. */
export function answer(exchange: Exchange, publicKey: Bytes): Soon<Offer> {
  return after(exchange.keygen(), (own) =>
    after(exchange.receive(own.secret, publicKey), (shared) => ({ sent: own.publicKey, shared })),
  );
}
