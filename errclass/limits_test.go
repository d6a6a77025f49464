package errclass_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
)

const (
	mebibyte = 1 << 20
	network  = "projects/acme/global/networks/main"
)

func googleGone(id string) error {
	return errclass.OperationError(404, "notFound", "The resource '"+id+"' was not found")
}

type cyclicError struct{ next []error }

func (e *cyclicError) Error() string   { return e.next[0].Error() }
func (e *cyclicError) Unwrap() []error { return e.next }

type loopError struct{}

func (e loopError) Error() string { return "loop" }
func (e loopError) Unwrap() error { return e }

type panickyError struct{}

func (panickyError) Error() string { panic("no text") }

// endless is a body that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func wrapTimes(err error, n int) error {
	for range n {
		err = fmt.Errorf("x: %w", err)
	}
	return err
}

func TestHostileErrorsAreUnknown(t *testing.T) {
	cycle := &cyclicError{}
	cycle.next = []error{cycle, cycle}
	doubling := googleGone(network)
	for range 60 {
		doubling = errors.Join(doubling, doubling)
	}
	big, half := strings.Repeat("x", mebibyte+1), errors.New(strings.Repeat("x", mebibyte/2))
	for name, tc := range map[string]struct {
		err  error
		rule string
	}{
		"nil":           {nil, "nil"},
		"nil Google":    {(*googleapi.Error)(nil), "nil pointer"},
		"nil Azure":     {fmt.Errorf("x: %w", (*azcore.ResponseError)(nil)), "nil pointer"},
		"nil URL":       {errclass.Indirect((*url.Error)(nil)), "nil pointer"},
		"panicking":     {panickyError{}, "panicked"},
		"cycle":         {cycle, "deeper than 100"},
		"self-wrapping": {loopError{}, "deeper than 100"},
		"deep":          {wrapTimes(googleGone(network), 100), "deeper than 100"},
		"doubling":      {doubling, "10,000"},
		"big text":      {errors.New(googleGone(network).Error() + big), "1 MiB"},
		"big join":      {errors.Join(half, half, half), "1 MiB"},
		"big body":      {&googleapi.Error{Code: 503, Body: big}, "1 MiB"},
		"big PAN-OS":    {pangoError{Code: 7, Msg: big}, "1 MiB"},
		"big NSX":       {nsxReply(400, 500030, big), "1 MiB"},
		"endless body":  {&azcore.ResponseError{StatusCode: 503, RawResponse: &http.Response{Body: io.NopCloser(endless{})}}, "1 MiB"},
	} {
		v := errclass.Classify(tc.err)
		if v.Class != errclass.Unknown || !strings.Contains(v.Rule, tc.rule) || errclass.IsGone(tc.err, network) {
			t.Errorf("%s: class %v, rule %q; want Unknown and %q", name, v.Class, v.Rule, tc.rule)
		}
	}
	if !errclass.IsGone(wrapTimes(googleGone(network), 99), network) {
		t.Error("a chain of exactly 100 is refused")
	}
}

// worstCases are texts of about size bytes that keep a decoder or matcher busy.
func worstCases(size int) map[string]string {
	fill := func(head, unit, tail string) string {
		return head + strings.Repeat(unit, (size-len(head)-len(tail))/len(unit)) + tail
	}
	var many strings.Builder
	for i := 0; many.Len() < size-200; i++ {
		fmt.Fprintf(&many, "/subscriptions/s/resourceGroups/g%d, ", i)
	}
	return map[string]string{
		"prose":        fill("", "cannot delete it ", ""),
		"near matches": fill("CloudStack API error 431 (CSExceptionErrorCode: 1): ", "Invalid parameter id value=", ""),
		"one word":     fill("googleapi: Error 400: ", "quota", ""),
		"gaps":         fill("googleapi: Error 400: ", "delete cannot remove ", ""),
		"quotes":       fill("googleapi: Error 404: ", `' " \`, ""),
		"near markers": fill("", "googleapi: Error RESPONSE Code ", ""),
		"brackets":     fill(`Undefined error: {"errortext":`, `{"a":[`, ""),
		"colons":       fill("", "Aa: ", "status code: 400, request id: r"),
		"lines":        fill("googleapi: Error 404: x\nMore details:\n", "Reason: a, Message: b\n", ""),
		"dependents":   `Code="InUseSubnet" Message="in use by ` + many.String() + `"`,
		"statuses":     fill("", "404,", ""),
		"codes":        fill("", "Code: a (b", ")"),
		"not founds":   fill("googleapi: Error 404: ", "no x not found or ", ""),
		"secrets":      fill("", "https://u:p@h/?password=x&Bearer ", ""),
		"token starts": fill("", "eyJ.-----BEGIN ://", ""),
		"escapes":      fill("", "\x1b]\xff", ""),
		"backslashes":  fill("password=", `\`, ""),
	}
}

func TestMemoryIsBounded(t *testing.T) {
	// The limit makes the collector hold the heap down; the sum below is what fails.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(64 * mebibyte))
	for name, text := range worstCases(mebibyte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		v := errclass.Classify(errors.New(text))
		runtime.ReadMemStats(&after)
		if strings.Contains(v.Rule, "1 MiB") || strings.Contains(v.Rule, "panic") {
			t.Errorf("%s: not classified: %s", name, v.Rule)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 48*mebibyte {
			t.Errorf("%s: 1 MiB of text allocated %d MiB", name, used/mebibyte)
		}
	}
}

// BenchmarkScaling shows that time is linear: MB/s should not fall with size.
func BenchmarkScaling(b *testing.B) {
	for name := range worstCases(1000) {
		for _, size := range []int{100_000, 1_000_000} {
			err := errors.New(worstCases(size)[name])
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for range b.N {
					errclass.Classify(err)
				}
			})
		}
	}
}

func TestAHandBuiltBodyStaysReadable(t *testing.T) {
	const body = `{"error":{"code":"ResourceGroupNotFound","message":"Resource group 'g' could not be found."}}`
	err := &azcore.ResponseError{StatusCode: 404, RawResponse: &http.Response{Body: io.NopCloser(strings.NewReader(body))}}
	var wg sync.WaitGroup
	for range 16 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			if !errclass.IsGone(err, "/subscriptions/s/resourceGroups/g") {
				t.Error("not gone")
			}
		}()
	}
	wg.Wait()
	if got, _ := io.ReadAll(err.RawResponse.Body); string(got) != body {
		t.Errorf("the body is now %q", got)
	}
}
