"""A terminal client on Paramiko: paramiko_client.py PORT KEY_FILE COMMAND."""

import os
import select
import sys
import tty

import paramiko

port, key, command = sys.argv[1:]
if os.path.exists(key + "-cert.pub"):
    key += "-cert.pub"

if key or "SSH_AUTH_SOCK" in os.environ:
    client = paramiko.SSHClient()
    client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
    client.connect("127.0.0.1", int(port), "someone", key_filename=key or None, look_for_keys=False)
    transport = client.get_transport()
else:
    transport = paramiko.Transport(("127.0.0.1", int(port)))
    transport.start_client()
    transport.auth_interactive_dumb("someone")

channel = transport.open_session()
channel.get_pty(os.environ["TERM"], 80, 24)
channel.exec_command(command)
tty.setraw(0)
while True:
    ready, _, _ = select.select([channel, 0], [], [])
    if 0 in ready:
        channel.sendall(os.read(0, 1024))
    if channel in ready:
        output = channel.recv(65536)
        if not output:
            sys.exit(channel.recv_exit_status())
        os.write(1, output)
