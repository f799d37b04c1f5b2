package action

import "testing"

func TestOppositesAgree(t *testing.T) {
	for _, a := range All() {
		back, imposes := Named(a.Name.Opposite()), a.Name.Imposes()
		if back.Name != "" && (back.Name.Opposite() != a.Name || back.On != a.On || back.OnlyAdmins != a.OnlyAdmins) {
			t.Errorf("%s is undone by %+v", a.Name, back)
		}
		if a.TakesLength && !imposes || imposes && (a.ReasonOptional || back.Name.Imposes()) {
			t.Errorf("an undo could not bring back %+v", a)
		}
	}
}
