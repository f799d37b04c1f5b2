package arcade

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"arcade.example/snake/arcade/internal/server"
	"arcade.example/snake/db"
)

func TestSimPlaysTheReferenceGames(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("../engine/testdata/snakegame.jsonl"))) {
		var game struct {
			Width, Height json.Number
			Food          json.RawMessage
			Moves         string
			Scores        []int
		}
		ok(t, json.Unmarshal(line, &game))
		o := runLocally(t, nil, "sim", "--width", string(game.Width), "--height", string(game.Height), "--food", string(game.Food), game.Moves)
		if got := strings.Split(strings.TrimSpace(o.wants(0).out), "\n"); fmt.Sprint(got) != fmt.Sprint(game.Scores) {
			t.Fatalf("%s gave %v", line, got)
		}
	}
}

func TestWrongUsageIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"srve": "did you mean serve", "serve --port 1": "--port", "serve extra": `"extra"`, "admin frob": `"frob"`,
		"serve --data=": "--data is empty", "top --data=": "--data is empty", "serve --listen 2222": ":2222",
		"serve --max-sessions -1": "0 or more", "serve --proxy-from lan": `"lan"`, "serve --advertise a;b": `"a;b"`,
		"serve --log-format xml": "text, json", "copy-db": "--to", "help nosuch": `"nosuch"`, "serve --metrics 99": "valid port",
		"serve postgres://u:hunter2@h/x?password=hunter2": "u:xxxxx@h/x?password=xxxxx", "top --data postgres://u:p@h": "--db",
		"backup":          "FILE",
		"sim --width 0 R": "width 0", "sim RX": `move 2: direction "X"`, "sim --food [[1]] R": "piece 1",
		"sim --food [[null,1]] R": "piece 1", "sim --food oops R": "--food", "sim --width 2 --food [[0,2]] R": "[0,2]",
	} {
		if o := runLocally(t, nil, strings.Fields(line)...).wants(2, want); o.out != "" || strings.Count(o.errors, "\n") != 1 {
			t.Errorf("%s printed %q and %q", line, o.out, o.errors)
		}
	}
	runLocally(t, map[string]string{"ARCADE_MAX_PER_ADDRESS": "many"}, "serve").wants(2, "ARCADE_MAX_PER_ADDRESS", `"many"`)
	runLocally(t, map[string]string{"ARCADE_WIDTH": "1"}, "sim", "R").wants(0, "-1")
	runLocally(t, map[string]string{"ARCADE_WIDTH": "1"}, "sim", "--width", "2", "R").wants(0, "0")
	runLocally(t, map[string]string{"ARCADE_WIDTH": ""}, "sim", "R").wants(0, "0")
	runLocally(t, nil, "version").wants(0, "rules version 1")
}

func TestABadStartSaysWhyAndDamagesNothing(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	start := func(flags ...string) outcome {
		return runLocally(t, nil, append([]string{"serve", "--listen", "127.0.0.1:0", "--data", in("data")}, flags...)...)
	}
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	start("--listen", taken.Addr().String()).wants(1, "address already in use", "--listen")
	start("--admin-keys", in("missing")).wants(1, "missing", "--admin-keys")
	for _, command := range [][]string{{"top"}, {"admin", "runs"}, {"backup", in("copy")}} {
		runLocally(t, nil, append(command, "--data", in("data"))...).wants(1, "no such file", "arcade serve")
	}
	if left := must(os.ReadDir(folder)); len(left) != 0 {
		t.Errorf("made %v", left)
	}

	const junk = "this is neither a database nor a key, though it is long enough to be taken for one of them by a careless reader"
	ok(t, os.WriteFile(in("arcade.db"), []byte(junk), 0o600))
	start("--data", in("arcade.db/below")).wants(1, "cannot make the data folder", "--data")
	start("--data", folder).wants(1, "damaged", "restore a backup")
	start("--host-key", in("arcade.db")).wants(1, "not a private key")
	if string(must(os.ReadFile(in("arcade.db")))) != junk {
		t.Error("the file was changed")
	}
}

func TestAnExistingFolderKeepsItsModeAndItsHostKey(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		folder := t.TempDir()
		ok(t, os.Chmod(folder, 0o755))
		serve(t, folder, "").stop()
		key := must(os.ReadFile(filepath.Join(folder, hostKeyFile)))
		serve(t, folder, "").stop()
		modes := fmt.Sprint(must(os.Stat(folder)).Mode(), must(os.Stat(filepath.Join(folder, hostKeyFile))).Mode())
		if modes != "drwxr-xr-x -rw-------" || !bytes.Equal(key, must(os.ReadFile(filepath.Join(folder, hostKeyFile)))) {
			t.Errorf("the modes are %s, or the key changed", modes)
		}
	})
}

func TestAdminKeysAsPeopleSaveThem(t *testing.T) {
	line := func(name string) string {
		return strings.TrimSpace(string(gossh.MarshalAuthorizedKey(keyNamed(name).PublicKey())))
	}
	read := func(content string) ([]db.Fingerprint, error) {
		path := filepath.Join(t.TempDir(), "keys")
		ok(t, os.WriteFile(path, []byte(content), 0o600))
		return readAdminKeys(path)
	}
	want := []db.Fingerprint{server.Fingerprint(keyNamed("a").PublicKey()), server.Fingerprint(keyNamed("b").PublicKey())}
	windows := line("a") + " zoë@pc\r\n" + line("b") + "\r\n"
	for name, content := range map[string]string{
		"CRLF": windows, "CR": strings.ReplaceAll(windows, "\n", ""), "BOM": "\ufeff" + windows,
		"joined with their BOMs": "\ufeff" + line("a") + "\n\ufeff" + line("b"),
		"UTF-16":                 must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"comments and options":   "# ours\n\n  " + line("a") + " \n\t\nno-pty,command=\"a b\" " + line("b"),
	} {
		if got, err := read(content); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	private := string(pem.EncodeToMemory(must(gossh.MarshalPrivateKey(ed25519.NewKeyFromSeed(make([]byte, 32)), ""))))
	for content, fix := range map[string]string{
		private: "ssh-keygen -y", "---- BEGIN SSH2 PUBLIC KEY ----\nAAAA": "ssh-keygen -i", "PuTTY-User-Key-File-3: ssh-ed25519": "puttygen",
		line("b")[:40]: ".pub file", "cert-authority " + line("b"): "own key", line("b") + " me@pc" + line("c"): "two keys",
	} {
		if _, err := read(line("a") + "\n" + content); err == nil || !strings.Contains(err.Error(), "line 2: ") || !strings.Contains(err.Error(), fix) {
			t.Errorf("got %v, want line 2 and %q", err, fix)
		}
	}
	if _, err := read(strings.Repeat("#\n", maxKeyFileBytes)); err == nil || !strings.Contains(err.Error(), "1 MB") {
		t.Errorf("a huge file gave %v", err)
	}
}
