package e2e

import (
	"cmp"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// credential is what a real client brings.
type credential struct {
	// key is a private key's file, which has a certificate beside it if certified.
	key       string
	certified bool
	agent     string
	// fingerprint is who the arcade should take the client for. It is empty for a guest.
	fingerprint string
}

func newKeyFile(t testing.TB, kind string) credential {
	path := filepath.Join(t.TempDir(), "key")
	shell(t, "ssh-keygen", "-q", "-t", kind, "-N", "", "-f", path)
	return credential{key: path, fingerprint: strings.Fields(shell(t, "ssh-keygen", "-l", "-f", path))[1]}
}

var credentials = map[string]func(*testing.T) credential{
	"ed25519": func(t *testing.T) credential { return newKeyFile(t, "ed25519") },
	"ecdsa":   func(t *testing.T) credential { return newKeyFile(t, "ecdsa") },
	"rsa":     func(t *testing.T) credential { return newKeyFile(t, "rsa") },
	"none":    func(*testing.T) credential { return credential{} },
	"certificate": func(t *testing.T) credential {
		c := newKeyFile(t, "ed25519")
		shell(t, "ssh-keygen", "-q", "-s", newKeyFile(t, "ed25519").key, "-I", "someone", "-n", "someone", c.key+".pub")
		c.certified = true
		return c
	},
	"agent": func(t *testing.T) credential {
		keyring, keys := agent.NewKeyring(), []credential{newKeyFile(t, "ed25519"), newKeyFile(t, "ecdsa"),
			newKeyFile(t, "ed25519")}
		for _, c := range keys {
			ok(t, keyring.Add(agent.AddedKey{PrivateKey: must(gossh.ParseRawPrivateKey(must(os.ReadFile(c.key))))}))
		}
		socket := must(net.Listen("unix", filepath.Join(shortFolder(t), "agent")))
		t.Cleanup(func() { _ = socket.Close() })
		go func() {
			for conn, err := socket.Accept(); err == nil; conn, err = socket.Accept() {
				go func() { _ = agent.ServeAgent(keyring, conn); _ = conn.Close() }()
			}
		}()
		return credential{agent: socket.Addr().String(), fingerprint: keys[0].fingerprint}
	},
}

// shortFolder is for sockets, whose paths have a low limit.
func shortFolder(t *testing.T) string {
	folder := must(os.MkdirTemp("", "arcade")) //nolint:usetesting // t.TempDir holds the test's long name
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

// realClient returns a command line that only lacks the remote command.
type realClient func(t *testing.T, d *daemon, port string, c credential) []string

func openSSH(program string) realClient {
	return func(t *testing.T, _ *daemon, port string, c credential) []string {
		return openSSHLine(t, program, port, c)
	}
}

func openSSHLine(tb testing.TB, program, port string, c credential) []string {
	return []string{tool(tb, program), "-F", "/dev/null", "-o", "StrictHostKeyChecking=no",
		"-o", "UserKnownHostsFile=/dev/null", "-o", "LogLevel=ERROR",
		"-o", "IdentityFile=" + cmp.Or(c.key, "none"), "-t", "-p", port, "127.0.0.1"}
}

var currentSSH = cmp.Or(os.Getenv("ARCADE_TEST_CURRENT_SSH"), "the ssh that ARCADE_TEST_CURRENT_SSH names")

var realClients = map[string]realClient{
	"OpenSSH":         openSSH("ssh"),
	"current OpenSSH": openSSH(currentSSH),
	"ControlMaster": func(t *testing.T, d *daemon, port string, c credential) []string {
		line := slices.Insert(openSSH("ssh")(t, d, port, c), 1, "-S", filepath.Join(shortFolder(t), "master"))
		master := clientCommand(t, c, slices.Insert(slices.Clone(line), 1, "-M", "-N", "-o", "PermitLocalCommand=yes",
			"-o", "LocalCommand=echo"))
		ready := must(master.StdoutPipe())
		start(t, master)
		must(ready.Read(make([]byte, 1)))
		// With no way of its own to connect, the client must use the master.
		return slices.Insert(line, 1, "-o", "ProxyCommand=false")
	},
	"plink": func(t *testing.T, d *daemon, port string, c credential) []string {
		line := []string{tool(t, "plink"), "-no-antispoof", "-hostkey", d.hostKey, "-t", "-P", port, "-l", "someone"}
		if c.key != "" {
			shell(t, "puttygen", c.key, "-o", c.key+".ppk")
			line = append(line, "-i", c.key+".ppk")
		}
		if c.certified {
			line = append(line, "-cert", c.key+"-cert.pub")
		}
		return append(line, "127.0.0.1")
	},
	"Dropbear": func(t *testing.T, _ *daemon, port string, c credential) []string {
		if c.certified {
			t.Skip("Dropbear has no certificates")
		}
		line := []string{tool(t, "dbclient"), "-y", "-y", "-t", "-p", port}
		if c.key != "" {
			shell(t, "dropbearconvert", "openssh", "dropbear", c.key, c.key+".dropbear")
			line = append(line, "-i", c.key+".dropbear")
		}
		return append(line, "127.0.0.1")
	},
	"Paramiko": func(t *testing.T, _ *daemon, port string, c credential) []string {
		for _, python := range []string{"python3", "/usr/bin/python3"} {
			if exec.Command(python, "-c", "import paramiko").Run() == nil {
				return []string{python, "-W", "ignore", "testdata/paramiko_client.py", port, c.key}
			}
		}
		t.Skip("Paramiko is not installed")
		return nil
	},
}

func clientCommand(t testing.TB, c credential, line []string) *exec.Cmd {
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Env = []string{"TERM=xterm-256color", "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	if c.agent != "" {
		cmd.Env = append(cmd.Env, "SSH_AUTH_SOCK="+c.agent)
	}
	return cmd
}

// onTerminal runs a local program on an 80×24 terminal.
func onTerminal(t testing.TB, cmd *exec.Cmd) *terminal {
	screen, tty := newTerminal(t, 80, 24), must(pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80}))
	screen.keys = tty
	go func() {
		_, _ = io.Copy(screen, tty)
		_ = cmd.Wait()
		screen.status = cmd.ProcessState.ExitCode()
		close(screen.ended)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-screen.ended
		_ = tty.Close()
	})
	return screen
}

// Run with -v for the table in docs/performance.md.
func TestRealClientsPlayARun(t *testing.T) {
	d := startDaemon(t, t.TempDir())
	_, port, _ := net.SplitHostPort(d.address)
	// They mostly wait for ticks, so more run at once than t.Parallel would allow.
	var all sync.WaitGroup
	for clientName, client := range realClients {
		all.Go(func() {
			for credentialName, newCredential := range credentials {
				t.Run(clientName+"/"+credentialName, func(t *testing.T) {
					c := newCredential(t)
					line := client(t, d, port, c)
					run := func(command string) *terminal {
						return onTerminal(t, clientCommand(t, c, append(slices.Clone(line), command)))
					}
					run("whoami").shows(cmp.Or(c.fingerprint, "You are a guest"))
					screen := run("play").shows(" ms")
					screen.finishRun()
					screen.shows(map[bool]string{true: "unranked", false: "Saved as run"}[c.fingerprint == ""])
					screen.press(ctrlC).ends(20*time.Second, 0, "in classic")
				})
			}
		})
	}
	all.Wait()
}

func TestAsciinemaPlaysACast(t *testing.T) {
	asciinema, ann := tool(t, "asciinema"), startDaemon(t, t.TempDir()).user("ann")
	screen := ann.attach(ann.connect(), plainTerminal, "play wrap")
	screen.finishRun()
	screen.shows("Saved as run 1")
	cast := filepath.Join(t.TempDir(), "run.cast")
	ok(t, os.WriteFile(cast, []byte(ann.run("replay 1 --cast").wants(0).out), 0o600))
	player := clientCommand(t, credential{}, []string{asciinema, "play", "--speed", "20", cast})
	player.Env = append(player.Env, "LANG=C.UTF-8")
	onTerminal(t, player).ends(20*time.Second, 0, "Score 1")
}

func TestRealClientsGetIntoAClosedArcadeOnlyWithAValidCertificate(t *testing.T) {
	t.Parallel()
	authority, folder := newKeyFile(t, "ed25519"), t.TempDir()
	line := append([]byte(`cert-authority,principals="staff" `), must(os.ReadFile(authority.key+".pub"))...)
	ok(t, os.WriteFile(filepath.Join(folder, "members"), line, 0o600))
	d := startDaemon(t, folder, "--members", "members")
	_, port, _ := net.SplitHostPort(d.address)
	for options, want := range map[string]string{
		"-n ann.lee,staff -V -5m:+1d":                    "Player  ann.lee",
		"-n ann.lee,staff -O source-address=127.0.0.0/8": "Player  ann.lee",
		"-n ann.lee,staff -O source-address=192.0.2.1":   "source-address",
		"-n ann.lee,staff -V -2d:-1d":                    "has expired",
		"-n ann.lee,staff -O force-command=true":         "force-command",
		"-n eve":                                         "none of your keys is listed",
	} {
		c := newKeyFile(t, "ed25519")
		sign := slices.Concat([]string{"-q", "-s", authority.key, "-I", "id"}, strings.Fields(options))
		shell(t, "ssh-keygen", append(sign, c.key+".pub")...)
		said, err := clientCommand(t, c, append(openSSH("ssh")(t, d, port, c), "whoami")).CombinedOutput()
		if !strings.Contains(string(said), want) || (err == nil) != strings.HasPrefix(want, "Player") {
			t.Errorf("%s gave %v: %s", options, err, said)
		}
	}
}
