package errclass_test

import (
	"errors"
	"flag"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fixture"
)

func checkInvariants(t *testing.T, err error, id string) {
	t.Helper()
	v := errclass.Classify(err)
	switch {
	case strings.Contains(v.Rule, "panicked"):
		t.Fatalf("a decoder panicked on %q", err)
	case v.Gone(id) != errclass.IsGone(err, id):
		t.Fatal("IsGone disagrees with Classify")
	case v.LikelyGone(""), v.Gone(id) && !v.LikelyGone(id), v.LikelyGone(id) && v.Class != errclass.NotFound:
		t.Fatalf("gone without grounds: %+v", v)
	case len(v.Dependents) > 0 && v.Class != errclass.InUseByDependent, v.RetryAfter < 0:
		t.Fatalf("stray details: %+v", v)
	}
	for _, s := range append(v.Dependents, v.Message, v.Code) {
		if !utf8.ValidString(s) || strings.ContainsAny(s, "\x00\x1b\r\u009b\u202e") {
			t.Fatalf("%q is not inert", s)
		}
	}
	if flat := errclass.Classify(errors.New(errclass.Indirect(err).Error())); flat.LikelyGone(id) || flat.Class == errclass.ReleasedWithParent {
		t.Fatalf("flattening undid Indirect: %q", err)
	}
}

// fuzzText starts from one cloud's printed errors.
func fuzzText(f *testing.F, cloud string) {
	for _, c := range loadCases(f) {
		if c.Cloud == cloud {
			f.Add(c.Text, c.Target)
		}
	}
	f.Fuzz(func(t *testing.T, text, id string) { checkInvariants(t, errors.New(text), id) })
}

func FuzzCloudStack(f *testing.F) { fuzzText(f, "cloudstack") }
func FuzzGoogle(f *testing.F)     { fuzzText(f, "gcp") }
func FuzzAzure(f *testing.F)      { fuzzText(f, "azure") }
func FuzzPANOS(f *testing.F)      { fuzzText(f, "panos") }
func FuzzNSXT(f *testing.F)       { fuzzText(f, "nsxt") }
func FuzzAWS(f *testing.F)        { fuzzText(f, "aws") }
func FuzzOpenStack(f *testing.F)  { fuzzText(f, "openstack") }
func FuzzKubernetes(f *testing.F) { fuzzText(f, "kubernetes") }
func FuzzNetwork(f *testing.F)    { fuzzText(f, "none") }
func FuzzAnyVendor(f *testing.F)  { fuzzText(f, "rest") }

// FuzzTyped hands one reply to every typed decoder.
func FuzzTyped(f *testing.F) {
	for _, c := range loadCases(f) {
		if c.HTTP != nil {
			f.Add(c.HTTP.Status, c.HTTP.Body, "30", c.Target)
		}
	}
	f.Fuzz(func(t *testing.T, status int, body, retryAfter, id string) {
		reply := fixture.Reply{Method: http.MethodGet, URL: "https://example.com/a/b", Status: status, Body: body, Headers: map[string]string{"Retry-After": retryAfter}}
		for _, err := range []error{
			googleapi.CheckResponse(response(reply)),
			runtime.NewResponseError(response(reply)),
			pangoError{Code: status, Msg: body},
			errclass.WithResponse(errors.New(body), response(reply)),
			nsxReply(status, 600, body),
			awsAPIError{Code: retryAfter, Message: body},
			unexpectedResponseCode{Method: reply.Method, URL: reply.URL, Actual: status, Body: []byte(body)},
			&statusError{ErrStatus: apiStatus{Code: status, Message: body}},
		} {
			if err != nil {
				checkInvariants(t, err, id)
			}
		}
	})
}

func FuzzRule(f *testing.F) {
	f.Add("^volume {missing} {is|was} not found$", "volume 'v' was not found")
	f.Add("{word} x {*} y={n}", "a x b y=1")
	f.Fuzz(func(t *testing.T, template, text string) {
		c, err := errclass.New(errclass.Rule{Name: "r", Class: errclass.NotFound, Message: template})
		if err == nil && strings.Contains(c.Classify(errors.New(text)).Rule, "panicked") {
			t.Fatalf("%q panicked on %q", template, text)
		}
	})
}

// TestDamagedText does what bug trackers and log limits do to an error, which a
// fuzzer is slow to find: it cuts it short, and runs it into another.
func TestDamagedText(t *testing.T) {
	r, cases := seeded(), loadCases(t)
	for range *damages {
		a, b := pick(r, cases), pick(r, cases)
		head, tail := a.Text[:r.IntN(len(a.Text)+1)], b.Text[r.IntN(len(b.Text)+1):]
		checkInvariants(t, errors.New(pick(r, []string{head, tail, head + tail})), a.Target)
	}
}

var damages = flag.Int("damages", 3000, "how many damaged texts to try")
