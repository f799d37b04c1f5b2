package presence

// SetRival records whose name and ghost the visitor's game shows, if anyone's.
func (v *Visit) SetRival(name string) { v.rival.Store(&name) }

// RivalInDoubt reports, once, that a moderator may have acted on a rival since.
func (v *Visit) RivalInDoubt() bool { return v.rivalInDoubt.Load() && v.rivalInDoubt.Swap(false) }

// DoubtRivals wakes the games that show any of those names, and all that may show a match.
func (r *Roster) DoubtRivals(names map[string]bool) {
	if len(names) == 0 {
		return
	}
	for _, v := range r.Visits() {
		rival, activity := v.rival.Load(), v.Activity()
		if rival != nil && *rival != "" && names[*rival] || activity == InVersus || activity == Watching {
			v.rivalInDoubt.Store(true)
			v.Waker.Wake()
		}
	}
}
