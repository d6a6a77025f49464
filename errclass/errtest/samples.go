package errtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/uuid"
)

// samples are one cloud's errors about one ID.
type samples struct {
	unknown, notFound, inUse, released, exists, busy, throttled, transient, denied error

	lookAlikes []LookAlike
}

// samples makes fresh errors each time, since some hold a response body.
func (c Cloud) samples(id string) samples {
	if of := map[Cloud]func(string) samples{
		CloudStack: cloudStackSamples, Google: googleSamples, Azure: azureSamples, PANOS: panosSamples,
		NSXT: nsxtSamples, AWS: awsSamples, OpenStack: openStackSamples, Kubernetes: kubernetesSamples,
	}[c]; of != nil {
		return of(id)
	}
	return samples{}
}

// Made-up values that the samples share.
const (
	otherUUID = "7f150524-34b9-45df-9e77-69b10f4205b4"
	proxyPage = "<html><head><title>404 Not Found</title></head><body><h1>404 Not Found</h1></body></html>"

	whyProxy = "a proxy or a wrong endpoint answered, not the API"
	whyInUse = "the cloud refused, because a dependent holds it"
)

func sibling(err error) LookAlike {
	return LookAlike{"another resource", "it names another resource, whose name only starts with this one's", err}
}

func cloudStackSamples(id string) samples {
	sync := func(status, code int, text string) error {
		return fmt.Errorf("CloudStack API error %d (CSExceptionErrorCode: %d): %s", status, code, text)
	}
	job := func(status int, text string) error {
		return fmt.Errorf(`Undefined error: {"errorcode":%d,"errortext":%q}`, status, text)
	}
	unknown := func(command, parameter, value string) error {
		return sync(431, 9999, "Unable to execute API command "+command+" due to invalid value. Invalid parameter "+parameter+" value="+value+
			" due to incorrect long value format, or entity does not exist or due to incorrect parameter annotation for the field in api cmd class.")
	}
	gone := unknown("deletenetwork", "id", id)
	if !uuid.Valid(id) {
		gone = sync(431, 4350, "A key pair with name '"+id+"' does not exist for account acme in specified domain id")
	}
	return samples{
		unknown:   job(530, "Failed to delete network"),
		notFound:  gone,
		inUse:     sync(536, 9999, "Cannot delete group when it's in use by virtual machines"),
		released:  job(530, "IP address is used for source nat purposes and can not be disassociated."),
		exists:    sync(431, 4350, "Another network with same name already exists within account: acme"),
		busy:      sync(431, 4350, "There are snapshot operations in progress on the volume, unable to delete it"),
		throttled: sync(429, 9999, "The given user has reached his/her account api limit, please retry after [1] ms."),
		transient: sync(530, 4250, "A shutdown has been triggered. Can not accept new jobs"),
		denied:    sync(401, 0, "unable to verify user credentials and/or request signature"),
		lookAlikes: []LookAlike{
			{"empty list", "a live resource in a project gives the same empty list", fmt.Errorf("No match found for %s: &{Count:0 Networks:[]}", id)},
			{"unknown project", "the project is unknown, and nothing is said of the resource", unknown("listnetworks", "projectid", otherThan(id))},
			{"unknown job", "only the record of the async job is missing", unknown("queryasyncjobresult", "jobid", otherThan(id))},
			{"refused command", "the caller may not use the command", sync(432, 9999, "The given command does not exist or it is not available for user")},
		},
	}
}

func otherThan(id string) string {
	if strings.EqualFold(id, otherUUID) {
		return "0" + otherUUID[1:]
	}
	return otherUUID
}

func googleSamples(id string) samples {
	reply := errclass.OperationError // a refused request has the same shape
	missing := func(name string) error {
		return reply(404, "notFound", "The resource '"+name+"' was not found")
	}
	const project = "projects/errtest-project"
	return samples{
		unknown:   reply(400, "invalid", "Invalid value for field 'zone': 'us-west'. Unknown zone."),
		notFound:  missing(id),
		inUse:     reply(400, "resourceInUseByAnotherResource", "The network resource '"+id+"' is already being used by '"+project+"/global/firewalls/web'"),
		released:  reply(400, "invalidResourceUsage", "Invalid resource usage: 'Cannot delete auto subnetwork from an auto subnet mode network.'."),
		exists:    reply(409, "alreadyExists", "The resource '"+id+"' already exists"),
		busy:      reply(400, "resourceNotReady", "The resource '"+id+"' is not ready"),
		throttled: reply(403, "rateLimitExceeded", "Rate Limit Exceeded"),
		transient: reply(503, "backendError", "The service is currently unavailable."),
		denied:    reply(403, "forbidden", "Required 'compute.networks.delete' permission for '"+id+"'"),
		lookAlikes: []LookAlike{
			{"missing project", "a project that the caller cannot see is reported missing too", missing(project)},
			{"missing operation", "only the record of the operation has expired", missing(project + "/global/operations/operation-1730000000789")},
			sibling(missing(id + "-2")),
			{"HTML 404", whyProxy, &googleapi.Error{Code: 404, Body: proxyPage}},
			{"403 that may not exist", "the server will not say whether it exists",
				reply(403, "forbidden", "Permission 'iam.serviceAccounts.get' denied on resource (or it may not exist).")},
		},
	}
}

func azureSamples(id string) samples {
	const subscription = "00000000-0000-4000-8000-000000000001"
	const network = "/subscriptions/" + subscription + "/resourceGroups/errtest/providers/Microsoft.Network"
	path := id
	if !strings.Contains(id, "/") {
		path = network + "/virtualNetworks/" + id
	}
	reply := func(status int, code, message string) error { return armError(path, status, code, message) }
	return samples{
		unknown:   reply(409, "OperationNotAllowed", "Cannot modify extensions in the VM when the VM is not running."),
		notFound:  armMissing(path),
		inUse:     reply(400, "InUseSubnetCannotBeDeleted", "Subnet "+path+" is in use by "+network+"/networkInterfaces/web/ipConfigurations/internal and cannot be deleted."),
		released:  reply(400, "OperationNotAllowed", "There has to be at least one agent pool."),
		exists:    reply(409, "RoleAssignmentExists", "The role assignment already exists."),
		busy:      reply(409, "AnotherOperationInProgress", "Another operation on this or dependent resource is in progress."),
		throttled: reply(429, "TooManyRequests", "The request is being throttled."),
		transient: reply(500, "InternalServerError", "An error occurred."),
		denied:    reply(403, "AuthorizationFailed", "The client does not have authorization to perform this action."),
		lookAlikes: []LookAlike{
			{"missing subscription", "the subscription is wrong or hidden from the caller",
				reply(404, "SubscriptionNotFound", "The subscription '"+subscription+"' could not be found.")},
			{"unknown API version", "the 404 is about the API version",
				reply(404, "InvalidResourceType", "The resource type could not be found in the namespace 'Microsoft.Network' for api version '2019-01-01'.")},
			{"404 from polling", "the operation's URL can answer 404, and even name the resource, while it lives",
				armError(path+"/operationStatuses/0858448925", 404, "NotFound", "Resource "+path+" not found.")},
			sibling(armMissing(path + "-2")),
			{"HTML 404", whyProxy, responseError(path, 404, "", proxyPage)},
		},
	}
}

func armMissing(path string) error {
	if parts := strings.SplitN(path, "/", 7); len(parts) == 7 && strings.EqualFold(parts[3], "resourceGroups") && strings.EqualFold(parts[5], "providers") {
		return armError(path, 404, "ResourceNotFound", "The Resource '"+parts[6]+"' under resource group '"+parts[4]+"' was not found.")
	}
	return armError(path, 404, "ParentResourceNotFound", "Failed to perform 'read' because the parent resource '"+path+"' could not be found.")
}

func armError(path string, status int, code, message string) error {
	body, _ := json.Marshal(map[string]map[string]string{"error": {"code": code, "message": message}}) // strings always encode
	return responseError(path, status, code, string(body))
}

func responseError(path string, status int, code, body string) error {
	err := &azcore.ResponseError{ErrorCode: code, StatusCode: status, RawResponse: &http.Response{
		StatusCode: status,
		Status:     fmt.Sprintf("%d %s", status, http.StatusText(status)),
		Header:     http.Header{},
		Body:       io.NopCloser(strings.NewReader(body)),
		Request:    &http.Request{Method: http.MethodGet, URL: &url.URL{Scheme: "https", Host: "management.azure.com", Path: path}},
	}}
	if status == http.StatusTooManyRequests {
		err.RawResponse.Header.Set("Retry-After", "1")
	}
	_ = err.Error() // fills its cache, as the SDK does, so that sharing it is safe
	return err
}

func panosSamples(id string) samples {
	return samples{
		unknown:   pangoError{12, fmt.Sprintf("%[1]s -> tag 'internal' is not a valid reference | %[1]s -> tag is invalid", id)},
		notFound:  pangoError{7, "Object not found"},
		inUse:     pangoError{10, id + " cannot be deleted because of references from: | address-group -> web-servers -> static"},
		exists:    pangoError{8, "Object not unique"},
		busy:      pangoError{13, "Timed out while getting config lock. Please try again."},
		transient: pangoError{22, "Session timed out"},
		denied:    pangoError{403, "Invalid Credential"},
		lookAlikes: []LookAlike{
			{"missing job", "only the record of the commit job is missing", pangoError{0, "job 4127 not found"}},
			{"wrong location", "the xpath does not suit this kind of device",
				pangoError{6, "Could not find schema node for xpath /config/devices/entry[@name='localhost.localdomain']/vsys/entry[@name='vsys9']/address"}},
		},
	}
}

func nsxtSamples(id string) samples {
	reply := func(kind string, code int, message string) error {
		return vapiError{kind: kind, Data: vapiData{"error_code": strconv.Itoa(code), "error_message": message}}
	}
	const invalid = "invalid_request"
	missing := func(name string) error {
		return reply("not_found", 600, "The requested object : "+name+" could not be found. Object identifiers are case sensitive.")
	}
	return samples{
		unknown:  reply(invalid, 255, "Field level validation errors"),
		notFound: missing(id),
		inUse: reply(invalid, 500030, "The object path=["+id+"] cannot be deleted as either it has children "+
			"or it is being referenced by other objects path=[/infra/domains/default/security-policies/web/rules/allow]"),
		exists:    reply(invalid, 500127, "Cannot create an object with path=["+id+"] as it already exists."),
		busy:      reply("concurrent_change", 500071, "The policy object used in this operation has different version (2) than the current system version (3)."),
		throttled: reply("service_unavailable", 102, "Client 'admin' exceeded request rate of 100 per second"),
		transient: reply("internal_server_error", 607, "The transaction was aborted."),
		denied:    reply("unauthorized", 403, "The credentials were incorrect or the account specified has been locked."),
		lookAlikes: []LookAlike{
			{"missing enforcement point", "the error's type is not_found, but another object is what is missing",
				missing("/infra/sites/default/enforcement-points/default")},
			sibling(missing(id + "-2")),
			{"flattened raw error", "the constant text hides which object is missing", errors.New("com.vmware.vapi.std.errors.not_found")},
		},
	}
}

func awsSamples(id string) samples {
	reply := func(operation string, status int, text string) error {
		return fmt.Errorf("operation error %s, https response error StatusCode: %d, RequestID: %s, api error %s", operation, status, otherUUID, text)
	}
	ec2 := func(status int, text string) error { return reply("EC2: DeleteSecurityGroup", status, text) }
	missing := func(name string) error {
		return ec2(400, "InvalidGroup.NotFound: The security group '"+name+"' does not exist")
	}
	return samples{
		unknown:   ec2(400, "VpcLimitExceeded: The maximum number of VPCs has been reached."),
		notFound:  missing(id),
		inUse:     ec2(400, "DependencyViolation: resource "+id+" has a dependent object"),
		released:  ec2(400, fmt.Sprintf(`CannotDelete: the specified group: %q name: "default" cannot be deleted by a user`, id)),
		exists:    ec2(400, "InvalidGroup.Duplicate: The security group '"+id+"' already exists"),
		busy:      reply("S3: DeleteBucket", 409, "OperationAborted: A conflicting conditional operation is currently in progress against this resource."),
		throttled: ec2(503, "RequestLimitExceeded: Request limit exceeded."),
		transient: ec2(500, "InternalError: An internal error has occurred"),
		denied:    ec2(403, "UnauthorizedOperation: You are not authorized to perform this operation."),
		lookAlikes: []LookAlike{
			sibling(missing(id + "2")),
			{"missing tags", "the resource merely has no tags", reply("S3: GetBucketTagging", 404, "NoSuchTagSet: The TagSet does not exist")},
			{"404 from the credential source", "the service was never called", errors.New("operation error EC2: DeleteSecurityGroup, get identity: " +
				"get credentials: failed to refresh cached credentials, no EC2 IMDS role found, operation error ec2imds: GetMetadata, " +
				"http response error StatusCode: 404, request to EC2 IMDS failed")},
		},
	}
}

func openStackSamples(id string) samples {
	const refused = "Expected HTTP response code [202 204] when accessing [DELETE https://%s/%s], but got %d instead: %s"
	reply := func(status int, body string) error {
		return fmt.Errorf(refused, "network.example.com:9696/v2.0/networks", id, status, body)
	}
	neutron := func(status int, kind, message string) error {
		return reply(status, fmt.Sprintf(`{"NeutronError": {"type": %q, "message": %q, "detail": ""}}`, kind, message))
	}
	gone := neutron(404, "NetworkNotFound", "Network "+id+" could not be found.")
	if !uuid.Valid(id) {
		// Neutron says the same of a live network's name. A key pair's name is its ID.
		gone = fmt.Errorf(refused, "compute.example.com:8774/v2.1/os-keypairs", id, 404,
			fmt.Sprintf(`{"itemNotFound": {"code": 404, "message": %q}}`, "Keypair '"+id+"' not found for user "+otherUUID))
	}
	return samples{
		unknown:   neutron(409, "OverQuota", "Quota exceeded for resources: ['network']."),
		notFound:  gone,
		inUse:     neutron(409, "NetworkInUse", "Unable to complete operation on network "+id+". There are one or more ports still in use on the network."),
		released:  reply(400, `{"badRequest": {"code": 400, "message": "Cannot detach a root device volume"}}`),
		exists:    neutron(409, "SecurityGroupRuleExists", "Security group rule already exists."),
		busy:      reply(409, fmt.Sprintf(`{"faultcode": "Client", "faultstring": %q}`, "Load Balancer "+id+" is immutable and cannot be updated.")),
		throttled: reply(429, `{"overLimit": {"code": 429, "message": "This request was rate-limited.", "retryAfter": "1"}}`),
		transient: neutron(500, "HTTPInternalServerError", "Request Failed: internal server error while processing your request."),
		denied:    neutron(403, "PolicyNotAuthorized", "rule:delete_network is disallowed by policy"),
		lookAlikes: []LookAlike{
			{"another resource", "a related resource is what is missing", neutron(404, "PortNotFound", "Port "+otherThan(id)+" could not be found.")},
			{"wrong URL", "no route matched, as with a wrong endpoint or version", neutron(404, "HTTPNotFound", "The resource could not be found.")},
			{"HTML 404", whyProxy, reply(404, proxyPage)},
			{"missing endpoint", "no request was sent", errors.New("No suitable endpoint could be found in the service catalog.")},
		},
	}
}

func kubernetesSamples(id string) samples {
	name, throttled := text.AfterLast(id, "/"), &statusError{}
	s := &throttled.ErrStatus
	s.Code, s.Reason, s.Details.RetryAfterSeconds = 429, "TooManyRequests", 1
	s.Message = "the server has received too many requests and has asked us to try again later (get secrets " + name + ")"
	return samples{
		unknown:  fmt.Errorf(`Secret %q is invalid: type: Invalid value: "Opaque": field is immutable`, name),
		notFound: fmt.Errorf("secrets %q not found", name),
		exists:   fmt.Errorf("secrets %q already exists", name),
		busy: fmt.Errorf("Operation cannot be fulfilled on secrets %q: the object has been modified; "+
			"please apply your changes to the latest version and try again", name),
		throttled: throttled,
		transient: errors.New("the server is currently unable to handle the request"),
		denied:    fmt.Errorf(`secrets %q is forbidden: User "ci" cannot delete resource "secrets" in API group ""`, name),
		lookAlikes: []LookAlike{
			sibling(fmt.Errorf("secrets %q not found", name+"-2")),
			{"removed API version", "the object lives on under a newer version", fmt.Errorf("the server could not find the requested resource (get secrets %s)", name)},
			{"webhook's service", "an admission webhook is what is missing",
				fmt.Errorf(`Internal error occurred: failed calling webhook "policy.example.com": service %q not found`, name)},
		},
	}
}
