package arcade

import (
	"crypto/ed25519"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	gossh "golang.org/x/crypto/ssh"

	"arcade.example/snake/arcade/internal/keyfile"
)

func BenchmarkAFullMembersFile(b *testing.B) {
	var text []byte
	for i := range keyfile.MaxLines {
		key, _ := gossh.NewPublicKey(ed25519.PublicKey(fmt.Sprintf("%32d", i)))
		line := gossh.MarshalAuthorizedKey(key)
		text = fmt.Appendf(text, "%s member%d@example.org\n", line[:len(line)-1], i)
	}
	paths := []string{filepath.Join(b.TempDir(), "members")}
	if err := os.WriteFile(paths[0], text, 0o600); err != nil {
		b.Fatal(err)
	}
	var files *keyFiles
	b.Run("changed", func(b *testing.B) {
		for b.Loop() {
			files, _ = readKeyFiles(memberKind, paths)
			keyfile.NewMembers(files.grants)
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		files, _ = readKeyFiles(memberKind, paths)
		for b.Loop() {
			files.reload()
		}
	})
}
