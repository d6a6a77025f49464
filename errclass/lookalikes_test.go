package errclass_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"syscall"
	"testing"
	"time"

	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
)

func TestAPlainWordCanBeAName(t *testing.T) {
	var rows []levels
	for _, message := range []string{
		"Login Profile for User alice cannot be found.", "Cannot find Login Profile for User alice", "Cannot find Login Profile for User alice.",
		"Login profile of user alice does not exist", "No login profile found for user alice", "For user alice, the login profile was not found.",
		"Login Profile not found for user alice in account 1", "User alice does not have a login profile", "User alice has no login profile.",
		"The role policy with name alice cannot be found.", "The user policy with name alice cannot be found.", "Cannot find group policy alice",
		"The login profile for alice cannot be found.", "User alice's login profile was not found",
	} {
		rows = append(rows, levels{err: awsReply("IAM: GetLoginProfile", "NoSuchEntity: "+message), neither: "alice|bob"},
			levels{err: awsV1Reply("NoSuchEntity: " + message), neither: "alice|arn:aws:iam::1:user/alice"})
	}
	for _, message := range []string{"User alice has no key pair", "For user alice, the key pair was not found.", "User alice's key pair was not found", "Key pair of user alice does not exist"} {
		rows = append(rows, levels{err: errors.New("status 404: " + message), neither: "alice|bob"})
	}
	const checks = "projects/p/uptimeCheckConfigs/"
	checkLevels(t, nil, true, append(rows, []levels{
		{err: awsV1Reply("NoSuchEntity: The user with name alice cannot be found."), gone: "alice", neither: "bob"},
		{err: awsV1Reply("NoSuchEntity: The role policy with name read cannot be found."), likely: "alice:read"},
		{err: googleReply("Config not found for check web in project p"), gone: checks + "web", neither: checks + "db"},
		{err: googleReply("Config not found for check api in project p"), gone: checks + "api", neither: checks + "db"},
		{err: googleReply("Config for check web was not found."), gone: checks + "web", neither: checks + "db"},
		{err: googleReply("Config not found in project p for check web."), gone: checks + "web", neither: checks + "db"},
		{err: googleReply("Job not found in the given project."), gone: "projects/p/jobs/j"},
		{err: googleReply("Job not found for this service account"), gone: "projects/p/jobs/j"},
	}...))
}

func TestAnotherServicesNamesake(t *testing.T) {
	checkLevels(t, nil, true, []levels{
		{err: googleReply("The Cloud SQL instance does not exist."), gone: "web|projects/p/instances/web|projects/p/instances/web/databases/d",
			neither: "projects/p/zones/z/instances/web|zones/z/instances/web|projects/p/locations/l/instances/web"},
		{err: googleReply("The specified bucket does not exist."), gone: "logs", neither: "projects/p/locations/l/buckets/logs"},
		// An ID and a reply that both show a service must show the same one.
		{err: awsV1Reply("ResourceNotFoundException: Cluster arn:aws:ecs:r:1:cluster/main not found"), gone: "arn:aws:ecs:r:1:cluster/main", neither: "arn:aws:eks:r:1:cluster/main"},
		{err: errors.New("unexpected status 404 with error: NotFound: Secret https://a.vault.azure.net/secrets/s not found."),
			gone: "https://a.vault.azure.net/secrets/s", neither: "https://b.vault.azure.net/secrets/s"},
	})
	checkLevels(t, must(t)(errclass.For("kubernetes")), true, []levels{
		{err: errors.New(`cluster "web" not found`), neither: "prod/web|web"},
		{err: errors.New(`address "web" not found`), neither: "prod/web"},
		{err: errors.New(`Widget.example.com "web" not found`), neither: "prod/web"},
		{err: errors.New(`clusters.example.com "web" not found`), gone: "prod/web"},
	})
}

func TestANotFoundDoesNotSpeakForTheNextLine(t *testing.T) {
	seconds := []string{
		"disk full", "cleanup failed: disk full", "AccessDenied: not allowed\n\tstatus code: 403, request id: r",
		"InvalidGroup.NotFound: The security group 'other' does not exist\n\tstatus code: 400, request id: r",
		"GET https://api.example.com/v1/other: 404 Not Found", "Failed to delete Group g: It is in use (code 500030)",
	}
	firsts := map[string]string{
		"NoSuchEntity: The role with name web cannot be found.": "web",
		"NoSuchBucket: The specified bucket does not exist":     "web",
		"server 42 not found":             "42",
		"status 404: server 42 not found": "42",
	}
	for _, c := range loadCases(t) {
		if !c.Typed && errclass.Classify(errors.New(c.Text)).LikelyGone(c.Target) {
			firsts[c.Text] = c.Target
		}
	}
	for first, id := range firsts {
		for _, second := range seconds {
			if v := errclass.Classify(errors.New(first + "\n" + second)); v.LikelyGone(id) {
				t.Errorf("%s is %s\n%q\n%q", id, levelOf(v, id), first, second)
			}
		}
	}
}

func TestA404ThatMeansSomethingElse(t *testing.T) {
	for want, messages := range map[errclass.Class][]string{
		errclass.Unknown: {
			"No static resource v2/droplets/42.", "no healthy upstream", "Issues are disabled for this repo", "This feature has been disabled",
			"Droplet 42 has been moved to region ams3", "The resource was migrated to another account",
		},
		errclass.Denied: {
			"API key not found", "Invalid credentials", "Invalid API key provided.", "The access token has expired", "Could not find API key",
			"Your account is suspended", "This account has been suspended", "You do not have permission to view this droplet", "Access denied",
		},
		errclass.Busy:      {"Droplet 42 is still being provisioned", "still being provisioned", "Not found: the droplet is not ready yet"},
		errclass.Transient: {"temporarily unavailable", "Droplet 42 is temporarily unavailable"},
		errclass.Throttled: {"rate limit exceeded", "Too many requests"},
	} {
		for _, message := range messages {
			for _, status := range []int{404, 410} {
				forms := shapes(status, message)
				forms["flattened"] = fmt.Errorf("GET %s: %d %s", serverURL, status, message)
				forms["gRPC"] = errors.New("rpc error: code = NotFound desc = " + message)
				forms["Google"] = errclass.OperationError(status, "notFound", message)
				for name, err := range forms {
					if v := errclass.Classify(err); v.Class != want || v.LikelyGone("42") {
						t.Errorf("%s, %d %q: %s, %v by %s", name, status, message, levelOf(v, "42"), v.Class, v.Rule)
					}
				}
			}
		}
	}
	checkLevels(t, nil, false, []levels{
		{err: errors.New("rpc error: code = NotFound desc = route not found"), neither: "42"},
		{err: wire("GET", serverURL, 410, "", "Sunset", "Sat, 31 Jan 2026 23:59:59 GMT"), neither: "42"},
		{err: &withFields{StatusCode: 404, Code: "api_key_not_found", Message: "API key not found"}, neither: "42"},
		// These are deletions all the same.
		{err: wire("GET", serverURL, 410, ""), likely: "42"},
		{err: wire("GET", serverURL, 404, "", "Sunset", "Sat, 31 Jan 2026 23:59:59 GMT"), likely: "42"},
		{err: wire("GET", "https://api.example.com/v1/api_keys/42", 404, "API key not found"), gone: "42"},
		{err: wire("GET", "https://api.example.com/v1/rate_limits/42", 404, "Rate limit not found"), gone: "42"},
		{err: wire("GET", serverURL, 404, "Not found, or you do not have permission to see it"), likely: "42"},
		{err: wire("GET", serverURL, 404, "Server 42 does not exist or is disabled"), likely: "42"},
		{err: wire("GET", serverURL, 404, "The server was deleted or moved to another project"), likely: "42"},
	})
}

// fixedNotFound has the shape of what GitLab's client returns for any 404.
type fixedNotFound struct {
	StatusCode int
	Response   *http.Response
	Message    string
}

func (e *fixedNotFound) Error() string { return fmt.Sprintf("%d %s", e.StatusCode, e.Message) }

// storeError has the shape of MinIO's error, which its client makes up if the body is not the API's.
type storeError struct {
	XMLName                  xml.Name
	Code, Message, RequestID string
	StatusCode               int
}

func (e storeError) Error() string { return e.Message }

func TestAnErrorThatTheClientMadeUp(t *testing.T) {
	const code, message = "NoSuchBucket", "The specified bucket does not exist."
	checkLevels(t, nil, false, []levels{
		{err: &fixedNotFound{StatusCode: 404, Message: "Not Found"}, neither: "42"},
		{err: storeError{Code: code, Message: message, StatusCode: 404}, neither: "logs"},
		{err: storeError{Code: code, Message: message, StatusCode: 404, RequestID: "17A2"}, likely: "logs"},
		{err: storeError{Code: code, Message: message, StatusCode: 404, XMLName: xml.Name{Local: "Error"}}, likely: "logs"},
	})
}

func TestDeletionsThatLookOdd(t *testing.T) {
	checkLevels(t, nil, true, []levels{
		{err: awsV1Reply("NoSuchBucket: The specified bucket does not exist"), gone: "sg-20260101|sg-feed", neither: "sg-8f92b4ea"},
		{err: awsV1Reply("QueueDoesNotExist: The specified queue does not exist for this wsdl version."), gone: "version"},
		{err: &googleapi.Error{Code: 404}, likely: "web|" + network},
		{err: cloudStackReply("Unable to find affinity group web tier"), gone: "web tier", neither: "web|tier"},
		{err: cloudStackReply("A key pair with name 'my key' does not exist for account a in specified domain id"), gone: "my key", neither: "key"},
		{err: cloudStackReply("Unable to find security group web tier; failed to delete group."), gone: "web tier", neither: "web"},
		{err: cloudStackReply("Could not find vpn user Ann Lee"), gone: "Ann Lee", neither: "Ann"},
	})
	const redirect, users = `{"message":"user redirect does not exist [name: alice]"}`, "https://git.example.com/api/v1/users/"
	checkLevels(t, nil, false, []levels{
		{err: wire("GET", users+"alice", 404, redirect), likely: "alice", neither: "bob"},
		{err: errors.New("status 404: " + redirect), likely: "alice|alice/widgets", neither: "bob"},
		{err: errors.New("status 404: repository does not exist [id: 0, uid: 3, owner_name: , name: widgets]"), likely: "widgets", neither: "3|0"},
	})
}

func TestClassesThatPass(t *testing.T) {
	azure := func(status int, code string) error {
		return fmt.Errorf("unexpected status %d with error: %s: Try it.", status, code)
	}
	nova := func(retryAfter string) error {
		body := fmt.Sprintf(`{"overLimit": {"code": 413, "message": "Over the limit.", "retryAfter": %q}}`, retryAfter)
		return unexpectedResponseCode{Method: "POST", URL: serverURL, Expected: []int{202}, Actual: 413, Body: []byte(body)}
	}
	const clash = `pods "web-x7k2p" already exists, the server was not able to generate a unique name for the object`
	for want, errs := range map[errclass.Class][]error{
		errclass.Busy: {
			azure(409, "TransientError"), azure(423, "Other"), &googleapi.Error{Code: 423}, errors.New("423 Locked"), wire("PUT", serverURL, 423, ""),
			errors.New(clash), &statusError{ErrStatus: apiStatus{Code: 409, Reason: "AlreadyExists", Message: clash}},
			wire("PUT", serverURL, 409, `{"type":"urn:acme:error:operation-in-progress","title":"Conflict"}`),
		},
		errclass.Throttled: {nova("30"), errors.New(nova("30").Error()), wire("PUT", serverURL, 400, `{"type":"urn:ietf:params:acme:error:rateLimited"}`)},
		errclass.Transient: {wire("GET", serverURL, 425, ""), azure(425, "Early"), errors.New("expected element type <response> but have <html>")},
		errclass.InUseByDependent: {
			wire("DELETE", serverURL, 409, `{"type":"about:blank","title":"The volume is still attached","detail":"Request 7 was refused."}`),
			errors.New(`409: {"title":"Resource in use","status":409,"detail":"See the console."}`),
		},
		errclass.Denied:  {wire("GET", serverURL, 404, `{"title":"Invalid credentials","detail":"See the console."}`)},
		errclass.Unknown: {nova("0")},
	} {
		for _, err := range errs {
			if v := errclass.Classify(err); v.Class != want {
				t.Errorf("%v: want %v, got %+v", err, want, v)
			}
		}
	}
	if v := errclass.Classify(nova("30")); v.RetryAfter != 30*time.Second {
		t.Errorf("%+v", v)
	}
}

func TestTextThatShowsNoAPI(t *testing.T) {
	for _, tc := range []struct {
		text       string
		class      errclass.Class
		dependents []string
	}{
		{`The pool (/Common/p) cannot be deleted because it is in use by a virtual server (/Common/vs).`, errclass.InUseByDependent, []string{"/Common/vs"}},
		{`cannot delete policy [logs]. It is in use by one or more indices: [web, db]`, errclass.InUseByDependent, []string{"web", "db"}},
		{`cannot drop role "ci" because other objects depend on it`, errclass.InUseByDependent, nil},
		{`the project contains repositories, can not be deleted`, errclass.InUseByDependent, nil},
		{`another operation is in progress`, errclass.Busy, nil},
		{`API rate limit exceeded`, errclass.Throttled, nil},
		{`cannot delete the default rule that has priority 0`, errclass.Unknown, nil},
		{`that name is already in use`, errclass.Unknown, nil},
		{`listen tcp :80: bind: address already in use`, errclass.Unknown, nil},
		{`remove /tmp/x: directory not empty`, errclass.Unknown, nil},
		{`unlinkat /mnt: device or resource busy`, errclass.Unknown, nil},
		{`remove C:\x: The directory is not empty.`, errclass.Unknown, nil},
		{`timeout while waiting for state to become 'up' (last state: 'creating', timeout: 10m0s)`, errclass.Unknown, nil},
		{errclass.Indirect(errors.New("it is in use")).Error(), errclass.Unknown, nil},
	} {
		v := errclass.Classify(errors.New(tc.text))
		if v.Class != tc.class || !slices.Equal(v.Dependents, tc.dependents) || fact.Of(v).Has(fact.WordsOnly) != (tc.class != errclass.Unknown) {
			t.Errorf("%s: %+v", tc.text, v)
		}
	}
	for _, err := range []error{
		&fs.PathError{Op: "remove", Path: "x", Err: syscall.ENOTEMPTY}, &net.OpError{Op: "listen", Net: "tcp", Err: syscall.EADDRINUSE},
		fmt.Errorf("it is in use: %w", errors.New("disk full")),
	} {
		if v := errclass.Classify(err); v.Class != errclass.Unknown {
			t.Errorf("%v: %+v", err, v)
		}
	}
}
