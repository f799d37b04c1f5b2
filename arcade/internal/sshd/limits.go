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

	// handshakesPerCore is how many handshakes may begin each second. A client waits at most maxHandshakeWait for its
	// turn.
	handshakesPerCore = 200
	handshakeBurst    = 8
	maxHandshakeWait  = 5 * time.Second
	// With fewer sessions than minCrowd, late ticks have some other cause, and keeping newcomers out would not help.
	minCrowd = 500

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
	// botBytesPerSecond is twice what the longest answers take at a match's pace.
	botBytesPerSecond = 256 << 10

	// A bot uses one channel at a time. maxForwardedChannels leaves room for those that are being closed.
	maxForwardedChannels = 8
	maxHostName          = 255
	relayBytes           = 4 << 10

	// writeTimeout is how long a client may go without reading.
	writeTimeout     = 20 * time.Second
	writeBufferBytes = 64 << 10

	// A node that a visitor is carried to is pinged at hostPingInterval, and given up after hostTimeout of silence.
	hostPingInterval = time.Second
	hostTimeout      = 4 * time.Second

	// hangUpTime is how long a client gets to read why it is being dropped.
	hangUpTime = 500 * time.Millisecond
	// lastOutputTime is how long sessions get to print their last lines once a stopping server has ended them.
	lastOutputTime = 2 * time.Second
)
