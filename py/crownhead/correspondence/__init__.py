"""A game between two distant people. docs/far.md has the protocol.

It is two logs of acts, and each message holds both. Through relays a message is signed and sealed, since strangers
carry it. By hand it is a plain link, and the game has no keys, so no relay could be sent it.
"""
