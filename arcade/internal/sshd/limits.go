package sshd

import "time"

// The limits that have no flag. docs/operating.md lists them all.
const (
	// handshakeTimeout leaves time to read a host key prompt and type a passphrase.
	// It is also how long a connection may stay without a session.
	handshakeTimeout = time.Minute
	maxWaiting       = 2048
	maxAuthTries     = 20
	minRSABits       = 2048

	// Handshakes begin at no more than this rate a second, unless one has waited for turnstilePatience.
	handshakesPerCore = 200
	handshakeBurst    = 8
	turnstilePatience = 5 * time.Second
	// With fewer sessions than leastOverload, late ticks are not the players' doing, and refusing more would not help.
	leastOverload = 500
	// While overloaded, so many a second still get a handshake, as they may be admins.
	overloadHandshakes = 20

	maxChannels = 4
	// channelTimeout is how long a channel may stay without a command.
	channelTimeout = 15 * time.Second

	commandsPerSecond = 20
	commandBurst      = 300
	maxCommandBytes   = 8 << 10

	maxVariables        = 128
	maxEnvironmentBytes = 16 << 10

	// OpenSSH's decoy keystrokes come to about 3 KB a second.
	inputBytesPerSecond = 16 << 10
	inputBurstBytes     = 96 << 10

	// writeTimeout is how long a client may go without reading.
	writeTimeout     = 20 * time.Second
	writeBufferBytes = 64 << 10

	// A dropped client gets hangUpTime to read why. At shutdown, sessions get farewellTime to say it.
	hangUpTime   = 500 * time.Millisecond
	farewellTime = 2 * time.Second
)
