package action

import "testing"

func TestOppositesAgree(t *testing.T) {
	for _, a := range All() {
		back := Named(a.Opposite)
		if a.Opposite != "" && (back.Opposite != a.Name || back.On != a.On || back.OnlyAdmins != a.OnlyAdmins) {
			t.Errorf("%s is undone by %+v", a.Name, back)
		}
		if a.TakesLength && !a.Imposes || a.Imposes && (a.ReasonOptional || back.Imposes) {
			t.Errorf("an undo could not bring back %+v", a)
		}
	}
}
