package errclass_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/errclass/errtest"
	"github.com/cloudidem/cloudidem/internal/fixture"
)

type slowError struct{}

func (slowError) Error() string { return "it took too long" }
func (slowError) Timeout() bool { return true }

func TestClassesOfComposedErrors(t *testing.T) {
	of := func(c errclass.Class) error { return errtest.Google.Error(c, network) }
	gone, parent, plain := of(errclass.NotFound), of(errclass.ReleasedWithParent), errors.New("disk full")
	nsxTransport := func(cause string) error {
		return vapiError{ErrorType: "service_unavailable", Messages: []localizableMessage{{DefaultMessage: cause}}}
	}
	for name, tc := range map[string]struct {
		err   error
		class errclass.Class
		gone  bool
	}{
		"Missing":                   {fmt.Errorf("x: %w", errclass.Missing(network)), errclass.NotFound, true},
		"Missing as text":           {errors.New(`reading "x": ` + errclass.Missing(network).Error()), errclass.NotFound, true},
		"Indirect Missing as text":  {errors.New(errclass.Indirect(errclass.Missing(network)).Error()), errclass.Unknown, false},
		"joined Missing as text":    {errors.New(errors.Join(plain, errclass.Missing(network)).Error()), errclass.Unknown, false},
		"Missing another":           {errclass.Missing(network + "2"), errclass.NotFound, false},
		"Indirect gone":             {errclass.Indirect(gone), errclass.NotFound, false},
		"Indirect Missing":          {errclass.Indirect(errclass.Missing(network)), errclass.NotFound, false},
		"Indirect parent":           {errclass.Indirect(parent), errclass.Unknown, false},
		"Indirect busy":             {errclass.Indirect(of(errclass.Busy)), errclass.Busy, false},
		"Indirect over Mark":        {errclass.Indirect(errclass.Mark(plain, errclass.ReleasedWithParent)), errclass.Unknown, false},
		"Mark":                      {errclass.Mark(gone, errclass.Busy), errclass.Busy, false},
		"Mark adds no proof":        {errclass.Mark(plain, errclass.NotFound), errclass.NotFound, false},
		"Mark keeps proof":          {errclass.Mark(gone, errclass.NotFound), errclass.NotFound, true},
		"Mark with no class":        {errclass.Mark(gone, 200), errclass.Unknown, false},
		"join of proofs":            {errors.Join(gone, errclass.Missing(network)), errclass.NotFound, true},
		"join with another's proof": {errors.Join(gone, googleGone(network+"2")), errclass.NotFound, false},
		"join with no class":        {errors.Join(plain, gone), errclass.NotFound, false},
		"join that disagrees":       {errors.Join(gone, of(errclass.Denied)), errclass.Unknown, false},
		"join of parents":           {errors.Join(parent, parent), errclass.ReleasedWithParent, false},
		"join of one parent":        {errors.Join(parent, plain), errclass.Unknown, false},
		"join with cancellation":    {fmt.Errorf("%w: %w", context.Canceled, of(errclass.Busy)), errclass.Busy, false},
		"from a token source":       {&url.Error{Op: "Get", URL: "https://example.com", Err: gone}, errclass.NotFound, false},
		"quoted in another":         {errclass.OperationError(400, "invalid", "It failed: "+gone.Error()), errclass.Unknown, false},
		"cancelled":                 {context.Canceled, errclass.Unknown, false},
		"the caller's deadline":     {&url.Error{Op: "Get", URL: "https://example.com", Err: context.DeadlineExceeded}, errclass.Unknown, false},
		"a socket's deadline":       {&net.OpError{Op: "read", Net: "tcp", Err: os.ErrDeadlineExceeded}, errclass.Transient, false},
		"a timeout of its own kind": {fmt.Errorf("x: %w", slowError{}), errclass.Transient, false},
		"no such host":              {&net.DNSError{Err: "no such host", Name: "x", IsNotFound: true}, errclass.Unknown, false},
		"a local file":              {os.ErrNotExist, errclass.Unknown, false},
		"Azure without a response":  {&azcore.ResponseError{StatusCode: 404, ErrorCode: "ResourceNotFound"}, errclass.NotFound, false},
		"Azure without a request":   {&azcore.ResponseError{StatusCode: 503, RawResponse: &http.Response{}}, errclass.Transient, false},
		"PAN-OS by code":            {pangoError{Code: 10, Msg: "refused"}, errclass.InUseByDependent, false},
		"PAN-OS batch":              {&multiConfigResponse{Code: 13, Results: []pangoError{{Code: 20}, {Code: 10}}}, errclass.InUseByDependent, false},
		"NSX-T without Data":        {vapiError{ErrorType: "not_found"}, errclass.NotFound, false},
		"NSX-T refused connection":  {nsxTransport("dial tcp: connection refused"), errclass.Transient, false},
		"NSX-T bad certificate":     {nsxTransport("x509: certificate signed by unknown authority"), errclass.Unknown, false},
		"NSX-T code as a string":    {vapiError{ErrorType: "service_unavailable", Data: &structValue{"error_code": &box[string]{V: "102"}}}, errclass.Throttled, false},
		"NSX-T optional code": {vapiError{ErrorType: "invalid_request", Data: &structValue{
			"error_code": &box[dataValue]{V: &box[int64]{V: 500030}},
		}}, errclass.InUseByDependent, false},
	} {
		if v := errclass.Classify(tc.err); v.Class != tc.class || v.Gone(network) != tc.gone || v.Rule == "" {
			t.Errorf("%s: gone %t, %+v", name, v.Gone(network), v)
		}
	}
	if errclass.Indirect(nil) != nil || errclass.Mark(nil, errclass.Busy) != nil || errclass.IsGone(errclass.Missing(""), "") {
		t.Error("nil did not pass through, or an empty ID is gone")
	}
	if !errors.Is(errclass.Mark(errclass.Indirect(gone), errclass.Busy), gone) {
		t.Error("a wrapper hides its error")
	}
}

func TestFormsOfID(t *testing.T) {
	const (
		group = "/subscriptions/s/resourceGroups/g"
		vnet  = group + "/providers/Microsoft.Network/virtualNetworks/v"
		uuid  = "6513270e-269e-4d37-b2a7-4de452e6b438"
	)
	arm := func(method, path, code, message string) error {
		body := fmt.Sprintf(`{"error":{"code":%q,"message":%q}}`, code, message)
		return runtime.NewResponseError(response(fixture.Reply{Method: method, URL: "https://management.azure.com" + path, Status: 404, Body: body}))
	}
	aws := func(operation, text string) error {
		return fmt.Errorf("operation error X: %s, https response error StatusCode: 404, RequestID: r, api error %s", operation, text)
	}
	unknownID := func(value string) error {
		return errors.New("CloudStack API error 431 (CSExceptionErrorCode: 9999): Invalid parameter ipaddressid value=" + value +
			" due to incorrect long value format, or entity does not exist")
	}
	for _, tc := range []struct {
		err         error
		gone, alive []string
	}{
		{googleGone(network),
			[]string{"main", "global/networks/main", "acme/main", "https://www.googleapis.com/compute/v1/" + network, "//compute.googleapis.com/" + network, network + "/peerings/p"},
			[]string{"Main", "acme", "networks", "projects/acme", "projects/other/global/networks/main", "projects/acme/global/firewalls/main", "other/main"}},
		{googleGone("projects/acme"), []string{"projects/acme"}, []string{network, "acme"}},
		{googleGone("projects/acme/zones/z"), nil, []string{"projects/acme/zones/z/instances/i", "z"}},
		{googleGone("projects/acme/global/networks"), nil, []string{network}},
		{googleGone("projects/acme/regions/r/disks/d"), nil, []string{"projects/acme/zones/r/disks/d"}},
		{errclass.OperationError(404, "notFound", "Not found: Dataset acme:logs"),
			[]string{"projects/acme/datasets/logs/tables/t", "acme:logs", "logs"}, []string{"projects/other/datasets/logs", "acme"}},
		{errclass.OperationError(404, "notFound", "Project 'acme' not found."), []string{"projects/acme"}, []string{"acme", "projects/acme/topics/acme"}},
		{arm("GET", vnet, "ResourceNotFound", "The Resource 'Microsoft.Network/virtualNetworks/v' under resource group 'G' was not found."),
			[]string{"v", strings.ToUpper(vnet), vnet + "/subnets/a"}, []string{group, "g", strings.Replace(vnet, "/s/", "/other/", 1)}},
		{arm("GET", vnet, "NotFound", "Not found."), []string{vnet, "v"}, []string{group, vnet + "2"}},
		{arm("PUT", vnet, "NotFound", "Not found."), nil, []string{vnet}},
		{arm("GET", vnet, "NotFound", "The key vault was not found."), nil, []string{vnet}},
		{arm("GET", vnet, "NotFound", "Resource /subscriptions/s not found."), nil, []string{vnet}},
		{arm("GET", "/subscriptions/s", "SubscriptionNotFound", "The subscription 's' could not be found."), []string{"/subscriptions/s"}, []string{vnet, group}},
		{unknownID(uuid), []string{uuid, strings.ToUpper(uuid)}, []string{uuid[1:]}},
		{unknownID("web"), nil, []string{"web"}},
		{errtest.NSXT.Error(errclass.NotFound, "/infra/tier-1s/t"), []string{"t", "/infra/tier-1s/t/segments/s"}, []string{"/infra/tier-0s/t"}},
		{errtest.NSXT.Error(errclass.NotFound, "/orgs/default/projects/p"), nil, []string{"/orgs/default/projects/p/infra/services/s"}},
		{errtest.AWS.Error(errclass.NotFound, "arn:aws:lambda:r:1:function:f:live"), nil, []string{"f", "live", "arn:aws:lambda:r:1:function:f"}},
		{errors.New(`namespaces "web" not found`), []string{"web", "web/api", "/api/v1/namespaces/web"}, []string{"other/web"}},
		{errors.New(`serviceaccounts "web" not found`), []string{"ops/web"}, []string{"/apis/apps/v1/namespaces/web/deployments/web"}},
		{errors.New(`loading kubeconfig: Context "prod" not found`), nil, []string{"prod"}},
		{errors.New("vault: Object not found"), nil, []string{vnet, network}},
		{arm("GET", vnet, "404", "Resource not found"), nil, []string{vnet}},
		{arm("GET", vnet, "NotFound", "Unable to reach the resource provider"), nil, []string{vnet}},
		{arm("GET", "/subscriptions/s/resourceGroups/operations", "ResourceGroupNotFound", "Resource group 'operations' could not be found."), []string{"operations"}, nil},
		{errclass.OperationError(404, "notFound", "Sink audit does not exist"), []string{"projects/p/sinks/audit"}, []string{"projects/p/metrics/audit", "audit"}},
		{errclass.OperationError(404, "notFound", "Job not found."), []string{"projects/p/locations/l/jobs/j"}, []string{"projects/p/locations/l/queues/q", "j"}},
		{errclass.OperationError(404, "notFound", "The requested URL /v1/a/web was not found"), nil, []string{"web"}},
		{aws("DescribeSecurityGroups", "InvalidGroup.NotFound: The security group 'web' does not exist in default VPC 'vpc-1'"), nil, []string{"web"}},
		{aws("GetRolePolicy", "NoSuchEntity: The role policy with name app cannot be found."), nil, []string{"app", "arn:aws:iam::1:role/app"}},
		{aws("GetRole", "NoSuchEntity: The role with name app cannot be found."), []string{"arn:aws:iam::1:role/app"}, []string{"arn:aws:iam::1:user/app"}},
		{aws("DetachRolePolicy", "NoSuchEntity: Policy arn:aws:iam::1:policy/p was not found."), nil, []string{"arn:aws:iam::1:policy/p"}},
		{aws("GetObject", "NoSuchKey: The specified key does not exist."), []string{"arn:aws:s3:::b/k"}, []string{"arn:aws:s3:::b"}},
		{aws("GetFunction", "ResourceNotFoundException: Function not found: arn:aws:lambda:r:1:function:f:$LATEST"), []string{"f"}, nil},
		{errors.New(`Resource not found: [DELETE https://id.example.com/v3/groups/g1/users/u1], error message: {"error":{"message":"User 'u1' not found in group 'g1'"}}`),
			[]string{"g1/u1"}, []string{"u1"}},
	} {
		for _, form := range []error{tc.err, errors.New(tc.err.Error())} {
			if strings.HasPrefix(tc.err.Error(), "com.vmware") { // its text knows nothing
				form = tc.err
			}
			for want, ids := range map[bool][]string{true: tc.gone, false: tc.alive} {
				for _, id := range ids {
					if errclass.IsGone(form, id) != want {
						t.Errorf("IsGone(%q) should be %t for %v", id, want, form)
					}
				}
			}
		}
	}
}

func TestVerdictFields(t *testing.T) {
	got := errclass.Classify(errclass.OperationError(400, "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE", "It is already being used by 'projects/p/global/routes/r'"))
	want := errclass.Verdict{
		Class: errclass.InUseByDependent, Cloud: "google", Status: 400, Code: "RESOURCE_IN_USE_BY_ANOTHER_RESOURCE", Rule: "google.in-use",
		Message: "It is already being used by 'projects/p/global/routes/r'", Dependents: []string{"projects/p/global/routes/r"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if s := errclass.Class(200).String() + " " + errclass.Denied.String(); s != "Class(200) Denied" {
		t.Error(s)
	}
}

func TestAzureSurvivesAJSONRoundTrip(t *testing.T) {
	const id = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Web/sites/shop"
	data, err := json.Marshal(errtest.Azure.Error(errclass.NotFound, id))
	restored := &azcore.ResponseError{}
	if err = errors.Join(err, json.Unmarshal(data, restored)); err != nil || !errclass.IsGone(restored, id) {
		t.Errorf("%v: %+v", err, errclass.Classify(restored))
	}
}

func TestRetryAfter(t *testing.T) {
	withHeader := func(pairs ...string) error {
		header := http.Header{}
		for i := 0; i < len(pairs); i += 2 {
			header.Set(pairs[i], pairs[i+1])
		}
		return &azcore.ResponseError{StatusCode: 429, RawResponse: &http.Response{Header: header}}
	}
	withDetail := &googleapi.Error{Code: 429, Message: "Slow", Details: []any{map[string]any{"retryDelay": "3.5s"}}}
	for _, tc := range []struct {
		err  error
		want time.Duration
	}{
		{withHeader("Retry-After", "17"), 17 * time.Second},
		{withHeader("Retry-After", "17", "x-ms-retry-after-ms", "250"), 250 * time.Millisecond},
		{withHeader("Retry-After", "Fri, 02 Jan 2026 10:01:00 GMT", "Date", "Fri, 02 Jan 2026 10:00:00 GMT"), time.Minute},
		{withHeader("Retry-After", "-5"), 0},
		{withHeader("Retry-After", "soon"), 0},
		{withHeader("Retry-After", "99999999999999999999999"), 365 * 24 * time.Hour},
		{withDetail, 3500 * time.Millisecond},
		{errors.New(withDetail.Error()), 3500 * time.Millisecond},
		{errors.New("unexpected status 429 with error: Throttled: Please try again after '372' seconds."), 372 * time.Second},
		{errors.New("CloudStack API error 429 (CSExceptionErrorCode: 9999): api limit, please retry after [742] ms."), 742 * time.Millisecond},
	} {
		if v := errclass.Classify(tc.err); v.RetryAfter != tc.want || v.Class != errclass.Throttled {
			t.Errorf("want %v, got %+v", tc.want, v)
		}
	}
}
