package errclass_test

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"testing"
	"time"

	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
	"github.com/cloudidem/cloudidem/internal/fixture"
)

const (
	awsAttempts = "operation error EC2: CreateVpc, exceeded maximum number of attempts, "
	awsRefused  = "https response error StatusCode: 0, RequestID: , request send failed, " + goRefused
	goRefused   = `Post "https://api.example.com/": dial tcp 127.0.0.1:1: connect: connection refused`
)

func TestFacts(t *testing.T) {
	refused, invalid := errors.New(goRefused), errclass.OperationError(400, "invalid", "Bad zone.")
	for _, tc := range []struct {
		err  error
		want fact.Set
	}{
		{refused, fact.NeverSent},
		{&net.OpError{Op: "dial", Net: "tcp", Err: errors.New("connection refused")}, fact.NeverSent},
		{&net.DNSError{Err: "no such host", Name: "x"}, fact.NeverSent},
		{fmt.Errorf("connecting: %w", x509.UnknownAuthorityError{}), fact.NeverSent},
		{errors.New(`Post "https://api.example.com/": dial tcp 10.0.0.1:443: i/o timeout`), fact.NeverSent},
		{errors.New("saving quota: dial tcp 10.0.0.1:5432: connect: connection refused"), 0},
		{errors.New("API error: saving quota: " + goRefused), 0},
		{errors.New("status 500: saving quota: " + goRefused), 0},
		{errors.New("status 500: saving quota: oauth2: token expired and refresh token is not set"), 0},
		{errors.New("Error waiting for Creating Hook: " + goRefused), fact.FromJob},
		{errors.New("api error InvalidParameter: saving credentials failed"), 0},
		{wire("POST", "https://api.example.com/v1/accounts/ci/token", 504, ""), 0},
		{wire("POST", "https://api.example.com/oauth/token", 504, ""), fact.NeverSent},
		{errors.New("rpc error: code = ResourceExhausted desc = grpc: received message larger than max (5 vs. 4)"), 0},
		{withRPCCode{code: "resource_exhausted", message: "message size 5 is larger than configured max 4"}, 0},
		{errclass.Missing("a"), fact.Vouched},
		{errclass.Indirect(errclass.Missing("a")), 0},
		{errors.Join(errclass.Missing("a"), googleGone("a")), 0},
		{errors.New("oauth2: cannot fetch token: 400 Bad Request"), fact.NeverSent},
		{errors.New("read tcp 10.0.0.2:5->10.0.0.1:443: i/o timeout"), 0},
		{errors.New("read tcp 10.0.0.2:5->10.0.0.1:443: read: no route to host"), 0},
		{errors.New("connection reset by peer"), 0},
		{errors.New(awsAttempts + "1, " + awsRefused), fact.NeverSent},
		{errors.New(awsAttempts + "3, " + awsRefused), 0},
		{errors.New(awsAttempts + "1, " + awsRefused + "\nconnection reset by peer"), 0},
		{errors.New("RequestError: send request failed\ncaused by: " + goRefused), fact.NeverSent},
		{errors.New("RequestError: send request failed\ncaused by: " + goRefused + "\nconnection reset by peer"), 0},
		{shapes(502, "dial tcp: connection refused")["fields"], 0},
		{errclass.Indirect(refused), 0},
		{errors.Join(refused, errors.New("connection reset by peer")), 0},
		{fmt.Errorf("get: %w", context.DeadlineExceeded), fact.Deadline},

		{invalid, fact.Rejected},
		{cloudStackReply("Name is too long"), fact.Rejected},
		{nsxReply(400, 99999, "Field is bad"), fact.Rejected | fact.Opaque},
		{errclass.Indirect(invalid), 0},
		{errors.Join(invalid, errors.New("disk full")), 0},
		{errors.New("rpc error: code = Canceled desc = stopped"), 0},
		{errors.New("CloudStack API error 530 (CSExceptionErrorCode: 9999): Internal error executing command"), 0},
		{cloudStackJob("Name is too long"), fact.FromJob},
		{errors.New("polling after Create: unexpected status 400 with error: BadRequest: no"), fact.FromJob},
		{errors.New("Timeout while waiting for async job to finish"), fact.FromJob | fact.OutcomeUnknown},

		{&googleapi.Error{Code: 404, Body: "<html>"}, fact.NotAPI},
		{&googleapi.Error{Code: 400, Body: "<html>"}, fact.NotAPI},
		{errors.New("operation error S3: HeadBucket, https response error StatusCode: 404, RequestID: , HostID: , NotFound: Not Found"), fact.NotAPI},
		{errclass.OperationError(409, "conflict", "The bucket you tried to delete is not empty."), fact.NotEmpty},
		{cloudStackReply("Unable to find project by id 7"), fact.MissingProject},
		{cloudStackReply("Invalid parameter projectid value=" + someUUID + " due to incorrect long value format, or entity does not exist"), fact.MissingProject},
		{cloudStackReply("Unable to find affinity group project-x"), 0},
		{errors.New("No match found for web: &{Count:0 Networks:[]}"), fact.EmptyList},
		{errors.New("No match found for web: <nil>"), 0},
	} {
		if v := errclass.Classify(tc.err); fact.Of(v) != tc.want {
			t.Errorf("%v: facts %b, want %b (%s)", tc.err, fact.Of(v), tc.want, v.Rule)
		}
	}
	empty := errclass.Classify(errors.New("No match found for web: &{Count:0 Networks:[]}"))
	if !fact.FoundNothingFor(empty, "web") || fact.FoundNothingFor(empty, "db") {
		t.Error("the empty list is not tied to what was searched for")
	}
	if !fact.Names(errclass.Classify(googleGone("web")), "web") || fact.Names(errclass.Classify(errors.New("Object not found")), "web") {
		t.Error("a proof by name is not told from one by wording")
	}
}

func TestFieldsThatOnlyTheTypedErrorHas(t *testing.T) {
	aborted := googleapi.CheckResponse(response(fixture.Reply{Method: "GET", URL: serverURL, Status: 409, Body: `{"error":{"code":409,"message":"Try again.","status":"ABORTED"}}`}))
	if v := errclass.Classify(aborted); v.Class != errclass.Busy {
		t.Errorf("%+v", v)
	}
	slow := &awsResponseError{RequestID: "r", Err: awsAPIError{Code: "SlowDown"}, Response: &struct{ *http.Response }{
		&http.Response{StatusCode: 503, Header: http.Header{"X-Amz-Retry-After": {"1500"}}},
	}}
	if v := errclass.Classify(slow); v.Class != errclass.Throttled || v.RetryAfter != 1500*time.Millisecond {
		t.Errorf("%+v", v)
	}
}

func TestWhatTiesAProofToAnID(t *testing.T) {
	const site = arm + "/Microsoft.Web/sites/shop"
	noBucket := googleReply("The specified bucket does not exist.")
	noGroup := azureReply("GET", armHost+arm+"/Microsoft.Web/sites", "ResourceGroupNotFound", "Resource group 'rg' could not be found.")
	for _, tc := range []struct {
		err         error
		id          string
		ties, names bool
	}{
		{noBucket, "unrelated", false, false},
		{noBucket, "gs://logs", true, false},
		{awsReply("CloudFront: GetFunction", "NoSuchFunction: The function does not exist."), "unrelated", false, false},
		{noGroup, site, true, true},
		{errors.New(noGroup.Error()), site, true, true},
	} {
		if v := errclass.Classify(tc.err); !v.Gone(tc.id) || fact.Ties(v, tc.id) != tc.ties || fact.Names(v, tc.id) != tc.names {
			t.Errorf("%s: gone %t, ties %t, names %t\n%v", tc.id, v.Gone(tc.id), fact.Ties(v, tc.id), fact.Names(v, tc.id), tc.err)
		}
	}
}

func TestDeleteNeedsConfirm(t *testing.T) {
	needsConfirm := func(c *errclass.Classifier) bool { return fact.Of(c.Classify(nil)).Has(fact.NeedsConfirm) }
	for cloud, want := range map[string]bool{"kubernetes": true, "panos": true, "google": false} {
		if needsConfirm(must(t)(errclass.For(cloud))) != want {
			t.Errorf("%s: want %t", cloud, want)
		}
	}
	if needsConfirm((*errclass.Classifier)(nil)) || needsConfirm(must(t)(errclass.New())) {
		t.Error("it holds without a cloud")
	}
}
