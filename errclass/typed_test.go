package errclass_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fixture"
)

// typedError builds what the case's SDK returns for its reply, or nil if there
// is no reply or no such type. The examples module covers the heavier SDKs.
func typedError(tb testing.TB, c fixture.Case) error {
	tb.Helper()
	if c.HTTP == nil {
		return nil
	}
	switch {
	case c.Cloud == "gcp" && c.HTTP.Status == http.StatusOK:
		return failedOperation(tb, c.HTTP.Body)
	case c.Cloud == "gcp":
		return googleapi.CheckResponse(response(*c.HTTP))
	case c.Cloud == "aws" && c.Dialect == "smithy":
		return awsError(c)
	case c.Cloud == "openstack" && c.Dialect == "gophercloud":
		return unexpectedResponseCode{Method: c.HTTP.Method, URL: c.HTTP.URL, Expected: []int{200}, Actual: c.HTTP.Status, Body: []byte(c.HTTP.Body)}
	case c.Cloud == "kubernetes":
		var status apiStatus
		// A body that is no Status has no typed form here.
		if json.Unmarshal([]byte(c.HTTP.Body), &status) == nil && status.Message != "" {
			return &statusError{ErrStatus: status}
		}
	case c.Cloud == "azure":
		return runtime.NewResponseError(response(*c.HTTP))
	case c.Cloud == "panos":
		return panosError(tb, c.HTTP.Body)
	case c.Cloud == "nsxt":
		return nsxError(tb, *c.HTTP)
	}
	return nil
}

func response(r fixture.Reply) *http.Response {
	resp := &http.Response{
		StatusCode: r.Status,
		Status:     fmt.Sprintf("%d %s", r.Status, http.StatusText(r.Status)),
		Header:     http.Header{},
		Body:       io.NopCloser(strings.NewReader(r.Body)),
		Request:    httptest.NewRequest(r.Method, r.URL, nil),
	}
	for name, value := range r.Headers {
		resp.Header.Set(name, value)
	}
	return resp
}

var awsText = regexp.MustCompile(`(?s)operation error ([^:]+): (\w+), .*RequestID: ([^,]*), (?:HostID: [^,]*, )?(?:api error )?([\w.]+): ?(.*)`)

// awsError takes the operation from the text, since the reply does not show it.
func awsError(c fixture.Case) error {
	m := awsText.FindStringSubmatch(c.Text)
	if m == nil {
		return nil
	}
	reply := &awsResponseError{Response: &struct{ *http.Response }{response(*c.HTTP)}, RequestID: m[3], Err: awsAPIError{Code: m[4], Message: m[5]}}
	return &awsOperationError{ServiceID: m[1], OperationName: m[2], Err: reply}
}

func failedOperation(tb testing.TB, body string) error {
	tb.Helper()
	var op struct {
		HTTPErrorStatusCode int
		Error               struct {
			Errors []struct{ Code, Message string }
		}
	}
	if err := json.Unmarshal([]byte(body), &op); err != nil || len(op.Error.Errors) == 0 {
		tb.Fatalf("not a failed operation (%v): %s", err, body)
	}
	return errclass.OperationError(op.HTTPErrorStatusCode, op.Error.Errors[0].Code, op.Error.Errors[0].Message)
}

func panosError(tb testing.TB, body string) error {
	tb.Helper()
	var reply struct {
		Code int `xml:"code,attr"`
		Msg  struct {
			Lines []string `xml:"line"`
			Text  string   `xml:",chardata"`
		} `xml:"msg"`
		Result string `xml:"result>msg"`
	}
	if err := xml.Unmarshal([]byte(body), &reply); err != nil {
		tb.Fatal(err)
	}
	for i, line := range reply.Msg.Lines {
		reply.Msg.Lines[i] = strings.TrimSpace(line)
	}
	message := strings.Join(reply.Msg.Lines, " | ") + strings.TrimSpace(reply.Msg.Text) + reply.Result
	if message == "" && reply.Code == 7 {
		message = "Object not found"
	}
	return pangoError{Msg: message, Code: reply.Code}
}

func nsxError(tb testing.TB, r fixture.Reply) error {
	tb.Helper()
	var body struct {
		Code    json.Number `json:"error_code"`
		Message string      `json:"error_message"`
	}
	if err := json.Unmarshal([]byte(r.Body), &body); err != nil {
		tb.Fatal(err)
	}
	code, _ := body.Code.Int64()
	return nsxReply(r.Status, code, body.Message)
}
