package azure

import (
	"bytes"
	"cmp"
	"io"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/cloudidem/cloudidem/errclass/internal/record"
)

// reasonFromARM marks a bodiless reply whose headers show that Azure sent it.
const reasonFromARM = "from-arm"

// decodeTyped reads *azcore.ResponseError by its name and fields.
func decodeTyped(err error) *record.Record {
	v := reflect.ValueOf(err)
	if !strings.HasSuffix(v.Type().String(), ".ResponseError") || !record.Has(v, "RawResponse") || !record.Has(v, "ErrorCode") {
		return nil
	}
	rec := record.Record{Status: record.Int(v, "StatusCode"), Code: record.String(v, "ErrorCode")}
	resp := record.FieldAs[*http.Response](v, "RawResponse")
	if resp == nil {
		if strings.Contains(record.String(v, "errMsg"), "\n"+responseMarker) {
			return nil // after a JSON round trip, only the cached text holds the response
		}
		return &rec
	}
	rec.Status, rec.Header = cmp.Or(rec.Status, resp.StatusCode), resp.Header
	body := peekBody(resp)
	if rec.Oversized = len(body) > record.MaxText; rec.Oversized {
		return &rec
	}
	rec.Request = record.RequestOf(resp)
	readBody(&rec, rec.Code, string(body))
	if len(body) == 0 && resp.Header.Get("X-Ms-Request-Id") != "" {
		rec.Reason = reasonFromARM
	}
	finish(&rec, false)
	return &rec
}

// bodySwap orders the one write that classifying makes: an error built by hand
// has an unread body, which must be put back for the next reader.
var bodySwap sync.Mutex

// peekBody returns up to one byte more than the limit, and leaves the body readable.
func peekBody(resp *http.Response) []byte {
	bodySwap.Lock()
	defer bodySwap.Unlock()
	switch body := resp.Body.(type) {
	case nil:
		return nil
	case interface{ Bytes() []byte }: // azcore's own buffer, or peeked
		return body.Bytes()
	default:
		// A failed read is met again by whoever reads the rest.
		head, _ := io.ReadAll(io.LimitReader(body, record.MaxText+1))
		resp.Body = &peeked{Reader: io.MultiReader(bytes.NewReader(head), body), Closer: body, head: head}
		return head
	}
}

type peeked struct {
	io.Reader
	io.Closer
	head []byte
}

func (p *peeked) Bytes() []byte { return p.head }
