package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/action"
	"arcade.example/snake/arcade/internal/service/moderation"
	"arcade.example/snake/db"
)

var settingNames = []db.Setting{
	db.SettingContact, db.SettingWelcome, db.SettingTimeZone, db.SettingNewPlayers, db.SettingBlockedWords,
}

func (t *tree) set() *cobra.Command {
	cmd := t.withText("set KEY VALUE", action.Named(db.ActionSet).Help, 2, func(c call) error {
		name, err := parseChoice(c.args[0], settingNames)
		if err != nil {
			return Usage("there is no setting %q: %v", c.args[0], err)
		}
		value, err := c.freeText(1)
		if err != nil {
			return err
		}
		return c.printReceipts(c.node.Moderation.Set(c.ctx, c.Actor, name, value.whole))
	})
	cmd.Long = `Change a setting, for every node at once. "` + moderation.NoValue + `" clears one.

  contact TEXT           shown with every sanction, and in Help
  welcome TEXT           shown in the menu
  time-zone AREA/CITY    what times are shown and typed in; days and JSON stay on UTC
  new-players open|hold  held players stay off the boards until they are admitted
  blocked-words A,B,C    kept out of new names; this replaces the list

Moderators may set new-players, and admins any.`
	return cmd
}

func showSettings(c call) error {
	s, err := c.node.Moderation.Settings(c.ctx, c.Actor)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		return c.printJSON(s)
	}
	rows := []row{
		{db.SettingContact, orDash(s.Contact)}, {db.SettingWelcome, orDash(s.Welcome)},
		{db.SettingNewPlayers, s.NewPlayers}, {db.SettingBlockedWords, orDash(strings.Join(s.BlockedWords, ","))},
	}
	if s.Zone.Location() != time.UTC {
		rows = append(rows, row{db.SettingTimeZone, s.Zone})
	}
	return c.table("", rows)
}
