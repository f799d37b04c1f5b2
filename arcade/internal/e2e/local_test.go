package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSimPlaysTheReferenceGames(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("../../../engine/testdata/snakegame.jsonl"))) {
		var game struct {
			Width, Height json.Number
			Food          json.RawMessage
			Moves         string
			Scores        []int
		}
		ok(t, json.Unmarshal(line, &game))
		o := runLocally(t, nil, "sim", "--width", string(game.Width), "--height", string(game.Height), "--food",
			string(game.Food), game.Moves)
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
		"serve --log-format xml": "text, json", "copy-db": "--to", "help nosuch": `"nosuch"`,
		"serve --metrics 99":                              "valid port",
		"serve postgres://u:hunter2@h/x?password=hunter2": "u:xxxxx@h/x?password=xxxxx",
		"top --data postgres://u:p@h":                     "--db",
		"backup":                                          "FILE",
		"sim --width 0 R":                                 "width 0",
		"sim RX":                                          `move 2: direction "X"`, "sim --food [[1]] R": "piece 1",
		"sim --food [[null,1]] R": "piece 1", "sim --food oops R": "--food", "sim --width 2 --food [[0,2]] R": "[0,2]",
	} {
		if o := runLocally(t, nil, strings.Fields(line)...).wants(2, want); o.out != "" ||
			strings.Count(o.errors, "\n") != 1 {
			t.Errorf("%s printed %q and %q", line, o.out, o.errors)
		}
	}
	runLocally(t, map[string]string{"ARCADE_MAX_PER_ADDRESS": "many"}, "serve").
		wants(2, "ARCADE_MAX_PER_ADDRESS", `"many"`)
	runLocally(t, map[string]string{"ARCADE_WIDTH": "1"}, "sim", "R").wants(0, "-1")
	runLocally(t, map[string]string{"ARCADE_WIDTH": "1"}, "sim", "--width", "2", "R").wants(0, "0")
	runLocally(t, map[string]string{"ARCADE_WIDTH": ""}, "sim", "R").wants(0, "0")
	runLocally(t, nil, "version").wants(0, "rules version 2")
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

	const junk = "this is neither a database nor a key, though it is long enough " +
		"to be taken for one of them by a careless reader"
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
