package session

import (
	"maps"

	"arcade.example/snake/arcade/internal/identity"
)

// Settings are the stored ones, with this session's changes.
func (s *Session) Settings() identity.Settings { return s.settings }

// ChangeSettings stores only those that change, so that another window's are kept. A guest's last for the session.
func (s *Session) ChangeSettings(change func(*identity.Settings)) {
	before := s.settings
	change(&s.settings)
	changes := s.settings.ChangesFrom(before)
	if s.changes == nil {
		s.changes = identity.Changes{}
	}
	maps.Copy(s.changes, changes)
	if !s.hasKey() {
		return
	}
	for name, value := range changes {
		s.follow(Save{Receipt: s.node.Saver.Setting(s.visitor.Owner(), name, value)})
	}
}
