package web

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
)

type response struct {
	status      int
	contentType string
	body        []byte
	digest      string
}

func newResponse(contentType string, body []byte) response {
	sum := sha256.Sum256(body)
	return response{status: http.StatusOK, contentType: contentType, body: body, digest: hex.EncodeToString(sum[:12])}
}

func asJSON[T any](value T, err error) (response, error) {
	if err != nil {
		return response{}, err
	}
	body, err := json.Marshal(value)
	return newResponse("application/json", body), err
}

// write sends no body to a browser that has it already.
func (resp response) write(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", resp.contentType)
	if resp.status != http.StatusOK {
		w.WriteHeader(resp.status)
		_, _ = w.Write(resp.body) // It fails only if the browser has gone.
		return
	}
	w.Header().Set("ETag", `W/"`+resp.digest+`"`) // A weak tag holds for the compressed body too.
	http.ServeContent(pooledCopier{w}, r, "", time.Time{}, bytes.NewReader(resp.body))
}

// pooledCopier lends [http.ServeContent] its buffer. A new one for each request is most of a busy site's garbage.
type pooledCopier struct{ http.ResponseWriter }

type copyBuffer [32 << 10]byte

var copyBuffers = sync.Pool{New: func() any { return new(copyBuffer) }}

func (w pooledCopier) ReadFrom(body io.Reader) (int64, error) {
	buffer := copyBuffers.Get().(*copyBuffer)
	defer copyBuffers.Put(buffer)
	return io.CopyBuffer(w.ResponseWriter, body, buffer[:])
}

// compress keeps no state between writes, so that a browser which stops reading holds little memory. Its options are
// constants, and so it has no error.
var compress, _ = gzhttp.NewWrapper(
	gzhttp.CompressionLevel(gzip.StatelessCompression),
	gzhttp.EnableZstd(false),
	gzhttp.ExceptContentTypes([]string{gifType}),
)
