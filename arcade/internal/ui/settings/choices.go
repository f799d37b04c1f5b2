package settings

import (
	"fmt"
	"slices"

	"arcade.example/snake/arcade/internal/ui/widget"
)

// setting is a row of a page of choices, made for one copy of the settings.
type setting struct {
	name, about, value string
	change             func(step int)
	// rebinds is set for the row on which Enter asks for the player's own keys.
	rebinds bool
}

// among is a row that steps through some options. It shows the first if the value is none of them.
func among[T comparable](name, about string, value *T, options []T, label func(T) string) setting {
	chosen := max(0, slices.Index(options, *value))
	change := func(step int) { *value = options[widget.Cycle(chosen, step, len(options))] }
	return setting{name: name, about: about, value: label(options[chosen]), change: change}
}

func choice[T ~string](name, about string, value *T, options ...T) setting {
	return among(name, about, value, options, func(option T) string { return string(option) })
}

func toggle(name, about string, on *bool) setting {
	return among(name, about, on, []bool{true, false}, OnOff)
}

// OnOff names the state of a switch.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// aboutRows are kept below the choices, to say what the selected one is.
const aboutRows = 3

// drawChoices returns the first row below them.
func drawChoices(s widget.Sheet, table *widget.Table, rows []setting) int {
	const listWidth = 44
	list := widget.List{Y: 2 + s.Margin()/2, End: min(s.Width-s.Margin(), listWidth), Len: len(rows),
		Columns: s.Narrowed([]widget.Column{{Width: 14}, {Width: 22}}, s.Width-2, 0)}
	list.Row = func(i int) widget.Row {
		of := rows[i]
		row := widget.Cells(of.name, "  "+of.value)
		if i == table.Selected {
			row = widget.Cells(of.name, "◄ "+of.value+" ►").In(widget.Accent)
		}
		if s.Narrow() {
			row.Cells[0] = fmt.Sprintf("%s%*s", of.name, s.Width-3-len(of.name), of.value)
		}
		return row
	}
	list.Height = min(len(rows), s.Height-list.Y-aboutRows-2)
	table.Draw(s, list)
	y := list.Y + 1 + list.Height
	if y+aboutRows+2 < s.Height {
		y++
	}
	return y
}
