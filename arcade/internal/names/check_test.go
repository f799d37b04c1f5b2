package names

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"arcade.example/snake/arcade/internal/refusal"
)

func refusedFor(err error, why string) bool {
	said, ok := refusal.In(err)
	return ok && strings.Contains(said.Error(), why)
}

func wantRefused(t *testing.T, why string, blocked []string, names string) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		if err := Check(name, blocked); !refusedFor(err, why) {
			t.Errorf("%q: got %v, want %q", name, err, why)
		}
	}
}

func wantPassed(t *testing.T, blocked []string, names string) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		if err := Check(name, blocked); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestForm(t *testing.T) {
	wantRefused(t, "3 to 16", nil, "ab abcdefghijklmnopq")
	wantRefused(t, "starts with a letter", nil, "9lives --help _ann")
	wantRefused(t, `not '\u0435'`, nil, "vip\u0435r")
	wantRefused(t, "only ASCII", nil, "a\x1b[2Jb ann\xff a@b")
	wantPassed(t, nil, "abc abcdefghijklmnop A-b_9")
}

func TestOfficialNames(t *testing.T) {
	wantRefused(t, "is reserved", nil, `ADMIN Admin_ moderator1 the-admin AdminBob adminbob xXadminXx the_4dm1n adm1n admln
		a-d-m-i-n aadmiin ModBob mod_bob m0d xXmodXx modteam themods official sysop support staff7 guest_123456
		guest123 guest-ann Bot-asp b0t_asp unlisted-7 ghost Ghost_ r00t root1 system you B-adminton`)
	wantRefused(t, "starts with a letter", nil, "4dm1n")
	wantPassed(t, nil, `badminton b4dminton modern m0dern model mood rooster beetroot observer robot young ghostly
		ghost-rider arcade-fan snakebot bot1 thank-you solar-system square-root Stafford BadMink guesthouse`)
}

func TestOffensiveNames(t *testing.T) {
	wantRefused(t, "may offend", nil, `fuck xfUckx f_u_c_k fuuuck fvck motherfucker sh1t sh17 bullsh1t s-h-i-t ShItHead
		shiiit n1gg3r niqqa n-i-g-g-4 mynIggerx f4gg0t a55 a55hole asss BigAss bigdick dickhead dick69 xXdickXx
		sIut b00bs kike k1ke Hitler88 ann1488 BigRape porn PornKing shitlord wanker slutface
		classic-ass assassinfuck scunthorpecunt childporn freeporn shitskin horseshit pieceofshit shitass pornaddict
		cumslut wankstain`)
}

func TestHarmlessNames(t *testing.T) {
	wantPassed(t, nil, `player455 user1 p100 farm-37 ann bob speedy Hiss_Majesty Rudeword renamed-1 Scunthorpe assassin
		cocktail Dickens classic cl4ss1c Josh17 Anna55 Ana1 Ana11 Ana_Lopez pen-island WanKim push-it bob69 ann88
		Nazir Yoshito Kshitij Harshit Hitchcock Akshita Shital Pornchai Supaporn Yamashita Dikshit Slutsky Wankhede
		Ishita Kinoshita Siriporn Jiraporn`)
}

func TestBlockedWords(t *testing.T) {
	blocked := []string{"", "666", "cat", "god", "grape", "rudeword"}
	wantRefused(t, "does not allow", blocked, `Rudeword myrudewords rude_word RudeWord rud3w0rd ruuudeword cat cats
		BigCat bigcat c4t c-a-t cat99 caaat ann666 grapefruit`)
	wantPassed(t, blocked, "education Catherine good rude ann66 big-rapeseed")
}

func TestParseWords(t *testing.T) {
	got, err := ParseWords(" Zed,abc  ZED,,\n4ever")
	if err != nil || !slices.Equal(got, []string{"4ever", "abc", "zed"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := ParseWords(strings.Join(mostWords(), ",") + ",word0"); err != nil || len(got) != 200 {
		t.Errorf("got %d words, %v", len(got), err)
	}
	for text, why := range map[string]string{
		"abc de": "word 2 has 2", strings.Repeat("a", 17): "3 to 16", "a-b": "not '-'", "ab\x1b": `\x1b`,
		"\u212aelvin": `\u212a`, strings.Join(mostWords(), ",") + ",more": "at most 200",
	} {
		if _, err := ParseWords(text); !refusedFor(err, why) {
			t.Errorf("%q: got %v, want %q", text, err, why)
		}
	}
}

func mostWords() []string {
	words := make([]string, maxBlocked)
	for i := range words {
		words[i] = fmt.Sprint("word", i)
	}
	return words
}

func BenchmarkCheck(b *testing.B) {
	for _, name := range []string{"swift-wyvern-455", "a555555555555551", "xxxxxxxxxxxxxxxx", "ScunthorpeAnnals"} {
		for _, blocked := range [][]string{nil, mostWords()} {
			b.Run(fmt.Sprint(name, "/", len(blocked)), func(b *testing.B) {
				for b.Loop() {
					_ = Check(name, blocked)
				}
			})
		}
	}
}
