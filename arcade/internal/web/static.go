package web

import (
	"embed"
	"io/fs"
	"maps"
	"mime"
	"path"
	"slices"
	"sync"
)

//go:embed templates static
var files embed.FS

// staticFiles are the styles, the scripts and the pictures, by their paths on the site.
var staticFiles = sync.OnceValue(func() map[string]response {
	served := map[string]response{}
	paths, _ := fs.Glob(files, "static/*") // Neither a constant pattern nor an embedded file can fail.
	for _, file := range paths {
		body, _ := files.ReadFile(file)
		served["/"+file] = newResponse(mime.TypeByExtension(path.Ext(file)), body)
	}
	return served
})

// staticVersion changes with any of them, so that a page which is left open through an upgrade knows to load anew.
var staticVersion = sync.OnceValue(func() string {
	var digests []byte
	for _, file := range slices.Sorted(maps.Keys(staticFiles())) {
		digests = append(digests, staticFiles()[file].digest...)
	}
	return newResponse("", digests).digest
})
