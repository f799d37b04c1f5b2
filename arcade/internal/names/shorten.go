package names

// Shorten fits a name into a width, and marks the cut. It keeps the end, which is where generated names and suffixed
// ones differ, unless that would leave too little of the start.
func Shorten(name string, width int) string {
	const kept = 2
	switch {
	case len(name) <= width:
		return name
	case width <= 2*kept:
		return name[:max(0, width)]
	}
	return name[:width-kept-1] + "~" + name[len(name)-kept:]
}
