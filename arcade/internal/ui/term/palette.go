package term

import (
	"fmt"
	"image/color"

	"github.com/charmbracelet/x/ansi"
)

// Color is 0xRRGGBB, with the one of the 16 basic colours that stands in for it.
type Color struct {
	RGB   uint32
	Basic ansi.BasicColor
}

// Palette holds each ink's escape parameters for one depth.
type Palette struct {
	depth  Depth
	fg, bg []string
}

// These are the SGR parameters for black, from which those for other colours are counted.
const (
	foregroundSGR = 30
	backgroundSGR = 40
)

// NewPalette prepares inks for a depth. inks[0] is the colour of text.
func NewPalette(depth Depth, background Color, inks []Color) *Palette {
	p := &Palette{depth: depth}
	for _, ink := range inks {
		p.fg = append(p.fg, ink.parameters(depth, foregroundSGR))
		p.bg = append(p.bg, ink.parameters(depth, backgroundSGR))
	}
	p.bg[0] = background.parameters(depth, backgroundSGR)
	return p
}

// Plain reports whether the palette is ASCII without colour.
func (p *Palette) Plain() bool { return p.depth == Plain }

// parameters returns the colour's SGR parameters. plane is foregroundSGR or backgroundSGR.
func (c Color) parameters(depth Depth, plane int) string {
	rgb := color.RGBA{R: uint8(c.RGB >> 16), G: uint8(c.RGB >> 8), B: uint8(c.RGB), A: 0xff}
	switch {
	case depth == TrueColor:
		return fmt.Sprintf("%d;2;%d;%d;%d", plane+8, rgb.R, rgb.G, rgb.B)
	case depth == Colors256:
		return fmt.Sprintf("%d;5;%d", plane+8, ansi.Convert256(rgb))
	case c.Basic >= ansi.BrightBlack:
		return fmt.Sprint(plane + 60 + int(c.Basic-ansi.BrightBlack))
	}
	return fmt.Sprint(plane + int(c.Basic))
}
