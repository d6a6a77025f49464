package errclass_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fixture"
)

const (
	someUUID  = "6513270e-269e-4d37-b2a7-4de452e6b438"
	otherUUID = "7f150524-34b9-45df-9e77-69b10f4205b4"
	group     = "/subscriptions/" + someUUID + "/resourceGroups/rg"
	arm       = group + "/providers"
	armHost   = "https://management.azure.com"
	queues    = "https://st.queue.core.windows.net"
	files     = "https://st.file.core.windows.net"
	blobs     = "https://st.blob.core.windows.net"
)

func azureReply(method, url, code, message string) error {
	body := fmt.Sprintf(`{"error":{"code":%q,"message":%q}}`, code, message)
	return runtime.NewResponseError(response(fixture.Reply{Method: method, URL: url, Status: 404, Body: body}))
}

func googleReply(message string) error { return errclass.OperationError(404, "notFound", message) }

func awsReply(call, reply string) error {
	return fmt.Errorf("operation error %s, https response error StatusCode: 404, RequestID: r, api error %s", call, reply)
}

func awsV1Reply(reply string) error {
	return errors.New(reply + "\n\tstatus code: 400, request id: r")
}

func openStackReply(method, path, message string) error {
	body := fmt.Sprintf(`{"error":{"message":%q}}`, message)
	return unexpectedResponseCode{Method: method, URL: "https://os.example.com" + path, Expected: []int{200}, Actual: 404, Body: []byte(body)}
}

func cloudStackReply(message string) error {
	return errors.New("CloudStack API error 431 (CSExceptionErrorCode: 4350): " + message)
}

func cloudStackJob(message string) error {
	return fmt.Errorf(`Undefined error: {"errorcode":431,"errortext":%q}`, message)
}

func levelOf(v errclass.Verdict, id string) string {
	switch {
	case v.Gone(id) && v.LikelyGone(id):
		return "gone"
	case v.Gone(id):
		return "gone but not likely"
	case v.LikelyGone(id):
		return "likely"
	}
	return "neither"
}

// levels is one reply, and the IDs for which it is at each level, separated by "|".
type levels struct {
	err                   error
	gone, likely, neither string
}

func checkLevels(t *testing.T, c *errclass.Classifier, flatten bool, rows []levels) {
	t.Helper()
	for _, row := range rows {
		forms := map[string]error{"typed": row.err, "wrapped": fmt.Errorf("Could not delete.\n\nError: %w (zone z1)", row.err)}
		if flatten {
			forms["flattened"] = errors.New("reading: " + row.err.Error())
		}
		for form, err := range forms {
			v := c.Classify(err)
			for want, ids := range map[string]string{"gone": row.gone, "likely": row.likely, "neither": row.neither} {
				for _, id := range strings.FieldsFunc(ids, func(r rune) bool { return r == '|' }) {
					if got := levelOf(v, id); got != want {
						t.Errorf("%s: %q is %s, want %s (%s)\n%v", form, id, got, want, v.Rule, row.err)
					}
				}
			}
		}
	}
}

func TestLevelsByName(t *testing.T) {
	const site, vnet = arm + "/Microsoft.Web/sites/shop", arm + "/Microsoft.Network/virtualNetworks/VnetOperations"
	checkLevels(t, nil, true, []levels{
		// Kinds must agree wherever both show.
		{err: errors.New(`cannot get credentials secret: secrets "orders-db" not found`), gone: "orders-db|prod/orders-db", likely: "kind=Secret,name=orders-db",
			neither: "projects/p/instances/orders-db|" + arm + "/Microsoft.Sql/servers/orders-db|arn:aws:rds:r:1:db:orders-db|/api/v1/namespaces/n/pods/orders-db|orders"},
		{err: errors.New(`loading provider config: credentials "prod" not found`), neither: "projects/p/global/networks/prod|prod"},
		{err: errors.New(`namespaces "web" not found`), gone: "web|web/api|/api/v1/namespaces/web/pods/p", neither: "other/web"},
		{err: awsV1Reply("NoSuchEntity: The role with name orders cannot be found."), gone: "orders|arn:aws:iam::1:role/team/orders", likely: "orders:inline",
			neither: "arn:aws:sqs:us-east-1:1:orders|arn:aws:iam::1:user/orders|orders-2|orders_eu|projects/p/roles/orders"},
		{err: awsReply("EKS: DescribeCluster", "ResourceNotFoundException: No cluster found for name: main."), gone: "main|arn:aws:eks:r:1:cluster/main",
			neither: "arn:aws:ecs:r:1:cluster/main"},
		{err: awsReply("Lambda: GetFunction", "ResourceNotFoundException: Function not found: arn:aws:lambda:r:1:function:f"), gone: "f|arn:aws:lambda:r:1:function:f",
			neither: "arn:aws:lambda:r:2:function:f|arn:aws:lambda:other:1:function:f|function|1"},
		{err: awsV1Reply("InvalidInstanceID.NotFound: The instance IDs 'i-1, i-2' do not exist"), gone: "i-1|i-2", neither: "i-3"},
		{err: awsReply("SSM: GetParameter", "ParameterNotFound: Parameter /prod/db not found."), gone: "/prod/db", neither: "db|/test/db"},
		{err: awsReply("ECS: DeleteService", "TargetGroupNotFound: Target group 'web' not found"), neither: "web"},
		{err: awsReply("Glue: GetDatabase", "EntityNotFoundException: Database app not found."), gone: "app", neither: "prod"},
		{err: awsV1Reply("EntityNotFoundException: Database staging not found."), gone: "staging", neither: "prod"},
		{err: azureReply("DELETE", armHost+site, "NotFound", "Server farm with name shop not found."), neither: site + "|shop"},
		{err: azureReply("DELETE", armHost+site, "NotFound", "Site certificate with name shop not found."), likely: site},
		{err: azureReply("GET", armHost+site, "NotFound", "Site 'shop' not found."), gone: site + "|shop", neither: arm + "/Microsoft.Web/staticSites/shop"},
		{err: azureReply("GET", "https://kv.vault.azure.net/certificates/web/pending", "PendingCertificateNotFound", "Pending certificate not found: web"),
			neither: "https://kv.vault.azure.net/certificates/web|web"},
		{err: errors.New("unexpected status 404 with error: NotFound: Site 'shop' not found in resource group 'other'."), neither: site},

		// A parent counts where the ID shows that it is one. A scope never does.
		{err: azureReply("GET", armHost+vnet+"/subnets/s", "ResourceGroupNotFound", "Resource group 'rg' could not be found."), gone: vnet + "/subnets/s|" + group,
			likely: "s", neither: strings.Replace(vnet, someUUID, otherUUID, 1) + "|" + strings.Replace(vnet, "/rg/", "/other/", 1)},
		{err: azureReply("GET", armHost+"/subscriptions/"+someUUID+"/providers/Microsoft.Network/locations/l/operations/1", "NotFound", "Resource "+vnet+" not found."), neither: vnet},
		{err: googleReply("The 'parameters.name' resource named 'www.example.com.' does not exist."), likely: "projects/p/managedZones/z/rrsets/www.example.com./A"},
		{err: googleReply("The resource 'projects/123/global/networks/n' was not found"), gone: "projects/123/global/networks/n|n", likely: "projects/p/global/networks/n",
			neither: "projects/124/global/networks/n|projects/p/global/networks/m"},
		{err: errors.New(`Retriable: false, RetryAfter: 0s, HTTPStatusCode: 404, RawError: {"error":{"code":"ResourceGroupNotFound","message":"Resource group 'rg' could not be found."}}`),
			gone: site, neither: strings.Replace(site, "/rg/", "/other/", 1)},
		{err: googleReply("Set Projects/1/sets/s not found."), gone: "projects/1/sets/s", neither: "projects/2/sets/s"},
		{err: googleReply("Project 'p' not found."), gone: "projects/p", neither: "p|projects/p/topics/t|p/t"},
		{err: googleReply("No such object: b/my file.txt"), gone: "b/my file.txt|my file.txt|gs://b/my file.txt", neither: "b|file.txt|c/my file.txt|gs://b/my file.txt/x"},
		{err: googleReply("No such object: b/dir/x"), neither: "x"},
		{err: googleReply("Not found: Dataset p:logs"), gone: "p:logs|logs|projects/p/datasets/logs/tables/t", neither: "q:logs|projects/q/datasets/logs"},
		{err: openStackReply("DELETE", "/v3/groups/g1/users/u1", "User 'u1' not found in group 'g1'"), gone: "g1/u1", neither: "u1|g2/u1"},

		// Hedges, caches, and a name where an ID is due.
		{err: googleReply("Project 'p' or database 'd' does not exist."), likely: "projects/p/databases/d", neither: "projects/p"},
		{err: googleReply("Secret [projects/p/secrets/s] not found or has no versions."), likely: "projects/p/secrets/s", neither: "projects/p/secrets/t"},
		{err: errclass.OperationError(400, "invalid", "Service account 'sa-1' does not exist."), likely: "sa-1", neither: "sa-2"},
		{err: errclass.OperationError(400, "invalid", "The image does not exist."), neither: "web"},
		{err: errors.New(`Deployment.apps "web" not found`), neither: "prod/web|prod/api"},
		{err: openStackReply("GET", "/v2.0/networks/web", "Network web could not be found."), neither: "web"},
		{err: openStackReply("GET", "/v2.0/networks/"+someUUID, "Network "+someUUID+" could not be found."), gone: someUUID, neither: otherUUID},
		{err: openStackReply("GET", "/v3/regions/west-1", "Could not find region: west-1."), gone: "west-1", neither: "west-2"},
		{err: openStackReply("GET", "/v2/metadefs/namespaces/OS::A", "Metadata definition namespace=OS::A was not found."), gone: "OS::A"},
		{err: openStackReply("GET", "/traits/CUSTOM_A", "No such trait(s): CUSTOM_A."), gone: "CUSTOM_A"},
		{err: errors.New(`secrets "x" not found`), neither: "/"},
		{err: errclass.Missing("a/b"), gone: "a/b", neither: "a|b|a/b/c|A/B"},
	})
}

func TestLevelsWithoutAName(t *testing.T) {
	const assignment = arm + "/Microsoft.Authorization/roleAssignments/x"
	const api = arm + "/Microsoft.ApiManagement/service/s/apis/a"
	checkLevels(t, nil, true, []levels{
		{err: azureReply("GET", armHost+assignment, "RoleAssignmentNotFound", "It is not there."), gone: assignment + "|x", neither: assignment + "2|y|" + group},
		{err: azureReply("PUT", armHost+assignment, "RoleAssignmentNotFound", "It is not there."), likely: assignment},
		{err: azureReply("GET", armHost+assignment, "RoleDefinitionDoesNotExist", "The role definition does not exist."), likely: assignment},
		{err: azureReply("GET", armHost+assignment, "PrincipalNotFound", "The principal does not exist."), neither: assignment},
		{err: azureReply("GET", armHost+assignment, "SubscriptionNotFound", "Subscription does not exist"), neither: assignment + "|x"},
		{err: azureReply("GET", armHost+assignment, "NotFound", "Not found."), gone: assignment},
		{err: azureReply("GET", armHost+assignment, "404", "Resource not found"), likely: assignment},
		{err: azureReply("GET", armHost+assignment, "NotFound", "Unable to reach the resource provider"), likely: assignment},
		{err: azureReply("GET", armHost+api+"/diagnostics/d", "ResourceNotFound", "Api not found."), gone: api + "/diagnostics/d", likely: "d"},
		{err: azureReply("GET", armHost+api+"/diagnostics/d", "ResourceNotFound", "Not found."), neither: api},
		{err: errors.New("unexpected status 404 with error: ResourceNotFound: Api not found."), gone: api, likely: api + "/diagnostics/d", neither: assignment},
		{err: errors.New("unexpected status 404 received with no body"), likely: assignment, neither: "projects/p/topics/t"},
		{err: errors.New(`a.Client#Get: Failure responding to request: StatusCode=404 -- Original Error: autorest/azure: error response cannot be parsed: "" error: EOF`), likely: assignment},
		{err: azureReply("GET", blobs+"/c/logo.png", "BlobNotFound", "The specified blob does not exist."), gone: blobs + "/c/logo.png|" + blobs + "/C/logo.png|c/logo.png|logo.png",
			neither: blobs + "/c/Logo.png|Logo.png|" + blobs + "/c|c|https://other.blob.core.windows.net/c/logo.png"},
		{err: azureReply("GET", blobs+"/c/my%20file.txt", "BlobNotFound", "The specified blob does not exist."), gone: blobs + "/c/my file.txt|" + blobs + "/c/my%20file.txt"},
		{err: azureReply("GET", blobs+"/c/dir/x", "BlobNotFound", "The specified blob does not exist."), gone: "dir/x", neither: "x|c/dir"},
		{err: azureReply("GET", blobs+"/c/x", "ContainerNotFound", "The specified container does not exist."), gone: "c/x", likely: "x"},
		{err: azureReply("GET", blobs+"/c/x", "ResourceNotFound", "The specified resource does not exist."), neither: blobs + "/c/x|c/x"},
		{err: azureReply("GET", queues+"/q", "ResourceNotFound", "The specified resource does not exist."), neither: queues + "/q|q"},
		{err: azureReply("GET", files+"/s/x", "ResourceNotFound", "The specified resource does not exist."), gone: files + "/s/x", likely: "s/x"},

		{err: awsReply("CloudFront: GetOriginAccessControl", "NoSuchOriginAccessControl: The specified origin access control does not exist."), gone: "E2K7", neither: "arn:aws:cloudfront::1:distribution/E2K7"},
		{err: awsReply("CloudFront: DeleteDistribution", "NoSuchOriginAccessControl: The specified origin access control does not exist."), neither: "E2K7"},
		{err: awsV1Reply("NoSuchOriginAccessControl: The specified origin access control does not exist."), likely: "E2K7"},
		{err: awsV1Reply("ResourceNotFoundException: Secrets Manager can't find the specified secret."), gone: "db|arn:aws:secretsmanager:r:1:secret:db-AbCdEf",
			neither: "arn:aws:iam::123456789012:role/secret-reader|projects/p/secrets/db"},
		{err: awsReply("S3: GetBucketPolicy", "NoSuchBucketPolicy: The bucket policy does not exist"), neither: "logs"},
		{err: awsV1Reply("NoSuchBucketPolicy: The bucket policy does not exist"), neither: "logs"},
		{err: awsReply("EFS: DescribeBackupPolicy", "PolicyNotFound: "), neither: "fs-0b6d1e52"},
		{err: awsReply("Lambda: GetPolicy", "ResourceNotFoundException: The resource you requested does not exist."), neither: "f"},
		{err: awsReply("Lambda: GetEventSourceMapping", "ResourceNotFoundException: The resource you requested does not exist."), likely: someUUID},
		{err: awsReply("IAM: GetLoginProfile", "NoSuchEntity: Login Profile for User ci-1 cannot be found."), neither: "ci-1"},
		{err: awsV1Reply("NoSuchEntity: Login Profile for User ci-1 cannot be found."), neither: "ci-1|ci-2"},
		{err: awsReply("ECS: DescribeServices", "ClusterNotFoundException: Cluster not found."), likely: "web|arn:aws:ecs:r:1:service/main/web"},
		{err: awsReply("S3: PutObject", "NoSuchBucket: The specified bucket does not exist"), likely: "k"},
		{err: awsReply("S3: ListObjectsV2", "NoSuchKey: The specified key does not exist."), neither: "logs"},
		{err: awsReply("S3: ListObjectsV2", "NoSuchBucket: The specified bucket does not exist"), gone: "logs"},

		{err: googleReply("Requested entity was not found."), likely: "projects/p/guestPolicies/g|g", neither: assignment},
		{err: googleReply("Job not found."), gone: "projects/p/locations/l/jobs/j", likely: "j", neither: "projects/p/locations/l/queues/q"},
		{err: awsReply("ECS: ListServices", "CapacityProviderNotFound: Provider not found."), likely: "main"},
		{err: azureReply("GET", armHost+assignment, "NotFound", "Role assignment not found for 'p-7'."), likely: assignment},
		{err: awsReply("API Gateway: GetIntegration", "NotFoundException: Invalid Integration identifier specified"), neither: "t7y2ux"},
		{err: awsReply("WAF: GetLoggingAssociation", "NotFoundException: Logging association not found"), likely: "web"},
		{err: awsReply("CloudControl: GetResourceRequestStatus", "RequestTokenNotFoundException: Request with token X was not found"), neither: "web"},
		{err: awsV1Reply("failed to read, NotFound: PlatformApplication does not exist"), gone: "arn:aws:sns:r:1:app/APNS/push", neither: "arn:aws:sns:r:1:push"},
		{err: errors.New("Expected HTTP response code [202 204] but got 404 instead"), likely: someUUID},
		{err: googleReply("The standby instance does not exist."), likely: "projects/p/instances/i"},
		{err: googleReply("The primary instance does not exist."), neither: "projects/p/instances/i"},
		{err: awsReply("Redshift: DescribeClusterSnapshots", "ClusterNotFound: Cluster not found."), likely: "nightly"},
		{err: googleReply("The requested project was not found."), neither: "projects/p/topics/t|logs"},
		{err: googleReply("Config not found for check c-1 in project p-1"), gone: "projects/p-1/uptimeCheckConfigs/c-1", neither: "projects/p-1/uptimeCheckConfigs/c-2"},
		{err: openStackReply("GET", "/v2/zones/"+someUUID, "Could not find Zone"), gone: someUUID, neither: otherUUID},
		{err: openStackReply("DELETE", "/v2/images/"+someUUID+"/tags/blue", "The resource could not be found."), neither: someUUID},
		{err: openStackReply("GET", "/v2/images/"+someUUID, "The resource could not be found."), likely: someUUID},
		{err: unexpectedResponseCode{Method: "HEAD", URL: "https://os.example.com/v3/users/" + someUUID, Actual: 404}, likely: someUUID, neither: otherUUID},
		{err: unexpectedResponseCode{Method: "GET", URL: "https://os.example.com/traits/CUSTOM_A", Actual: 404,
			Body: []byte(`{"errors":[{"title":"Not Found","detail":"The resource could not be found.\n\n "}]}`)}, neither: "CUSTOM_A"},
		{err: errors.New("Resource not found"), likely: someUUID + "|web"},

		{err: cloudStackReply("Unable to find volume with ID: 8174"), gone: someUUID, neither: assignment + "|projects/p/disks/d"},
		{err: cloudStackJob("Unable to find volume with ID: 8174"), neither: someUUID},
		{err: cloudStackJob("Invalid zone Id is given"), neither: someUUID},
		{err: errors.New("No match found for " + someUUID + ": &{Count:0 Networks:[]}"), neither: someUUID},
		{err: errors.New("reading token from vault: Object not found"), gone: "web-01", neither: someUUID + "|42|https://example.com/a|" + assignment},
	})
	s3 := func(url string) error {
		text := awsReply("S3: GetObject", "NoSuchKey: The specified key does not exist.").Error()
		return awsError(fixture.Case{Text: text, HTTP: &fixture.Reply{Method: "GET", URL: url, Status: 404}})
	}
	checkLevels(t, nil, false, []levels{
		{err: s3("http://127.0.0.1:9000/b1/dir/a.txt"), gone: "b1/dir/a.txt|dir/a.txt|arn:aws:s3:::b1/dir/a.txt", likely: "b2:dir/a.txt", neither: "b2/dir/a.txt|b1|a.txt|arn:aws:s3:::b2/dir/a.txt"},
		{err: s3("https://b1.s3.us-east-1.amazonaws.com/a.txt"), gone: "b1/a.txt|a.txt", neither: "b2/a.txt|b1"},
		{err: s3("https://b1.s3.us-east-1.amazonaws.com/a.txt?versionId=7"), neither: "b1/a.txt"},
		{err: s3("https://b1.storage.example.com/a.txt"), gone: "b1/a.txt"},
		{err: pangoError{Code: 7, Msg: "Object not found"}, gone: "42|" + someUUID},
		{err: azureReply("GET", blobs+"/c/x?snapshot=2026-01-01", "BlobNotFound", "The specified blob does not exist."), gone: blobs + "/c/x?snapshot=2026-01-01", neither: blobs + "/c/x|x"},
	})
}

// hiding has the shape of SDKv2's NotFoundError with a message of its own.
type hiding struct{ err error }

func (hiding) Error() string   { return "couldn't find resource" }
func (e hiding) Unwrap() error { return e.err }

func TestAStorageAddressIsItsOwnCloudsID(t *testing.T) {
	noSuchKey := errors.New("operation error S3: GetObject, https response error StatusCode: 404, RequestID: 4T2, HostID: h9, NoSuchKey: The specified key does not exist.")
	noBucket := googleReply("The specified bucket does not exist.")
	checkLevels(t, nil, true, []levels{
		{err: noSuchKey, gone: "s3://logs/2026/a.gz", neither: "gs://logs/2026/a.gz"},
		{err: noSuchKey, neither: "s3://logs"},
		{err: noSuchKey, gone: "https://logs.s3.eu-west-1.amazonaws.com/2026/a.gz", neither: "https://logs.s3.amazonaws.com/"},
		{err: noSuchKey, gone: "https://s3.amazonaws.com/logs/a.gz", neither: "https://s3.us-gov-west-1.amazonaws.com/logs"},
		{err: noSuchKey, neither: "https://s3.amazonaws.com/"},
		{err: noBucket, gone: "gs://logs", neither: "s3://logs"},
	})
}

func TestLevelsOfComposedErrors(t *testing.T) {
	const id = "web-01"
	sentinel, plain := errors.New("storage: bucket doesn't exist"), errors.New("disk still attached")
	inUse := errors.New("web-01 cannot be deleted because of references from: | address-group -> g -> static")
	var rows, unflattened []levels
	for _, gone := range []error{
		googleReply("The specified bucket does not exist."), errors.New("googleapi: Error 404: The specified bucket does not exist., notFound"),
		errors.New("Object not found"), errors.New(`secrets "web-01" not found`), errclass.Missing(id), cloudStackReply("Network ID=204 doesn't exist"),
	} {
		rows = append(rows,
			levels{err: fmt.Errorf("%w: %w", sentinel, gone), gone: id},
			levels{err: fmt.Errorf("%w: %s", sentinel, gone.Error()), gone: id},
			levels{err: errclass.Indirect(gone), neither: id},
			levels{err: errclass.Mark(gone, errclass.Unknown), neither: id},
			levels{err: errors.Join(plain, gone), neither: id},
			levels{err: fmt.Errorf("%w; %w", gone, plain), neither: id},
			levels{err: fmt.Errorf("%w; cleanup failed: %s", inUse, gone.Error()), neither: id},
			levels{err: fmt.Errorf("[%s, %s]", gone.Error(), plain.Error()), neither: id},
			levels{err: fmt.Errorf("[%s, %s]", plain.Error(), gone.Error()), neither: id},
		)
		unflattened = append(unflattened,
			levels{err: hiding{gone}, gone: id},
			levels{err: fmt.Errorf("giving up (%w)", gone), gone: id},
			levels{err: fmt.Errorf("%w, and %w", plain, gone), neither: id},
			levels{err: fmt.Errorf("%w: %w", inUse, gone), neither: id},
			levels{err: fmt.Errorf("%w; cleanup failed: %s", plain, gone.Error()), neither: id},
		)
	}
	checkLevels(t, nil, true, rows)
	checkLevels(t, nil, false, unflattened)

	// The reply behind a sentinel decides, whatever the sentinel says.
	page := errors.New("googleapi: got HTTP response code 404 with body: <html>Not Found</html>")
	checkLevels(t, nil, true, []levels{
		{err: sentinel, likely: id},
		{err: fmt.Errorf("%w: %w", sentinel, page), neither: id},
		{err: fmt.Errorf("%w: %s", sentinel, page.Error()), neither: id},
	})

	likely := googleReply("Requested entity was not found.")
	checkLevels(t, nil, false, []levels{{err: errors.Join(likely, errclass.Missing(id)), likely: id, neither: "web-02"}})
}

func TestIndirectAndMarkHoldAgainstOwnRules(t *testing.T) {
	c, err := errclass.New(
		errclass.Rule{Name: "removed", Class: errclass.NotFound, Message: "volume {missing} was removed"},
		errclass.Rule{Name: "vague", Class: errclass.NotFound, Message: "nothing here"},
		errclass.Rule{Name: "own-noun", Class: errclass.NotFound, Message: "subscription ID not found"},
		errclass.Rule{Name: "own-words", Class: errclass.NotFound, Message: "Invalid VPC 2.0 ID"},
		errclass.Rule{Name: "any-words", Class: errclass.NotFound, Message: "not found"},
	)
	if err != nil {
		t.Fatal(err)
	}
	removed := errors.New("volume v1 was removed")
	checkLevels(t, c, true, []levels{
		{err: removed, gone: "v1", neither: "v2"},
		{err: errors.New("status 410: volume v1 was removed"), gone: "v1", neither: "v2"},
		{err: errors.New("nothing here"), likely: "v1"},
		{err: errors.New("status 404: Subscription ID not found."), likely: "v1"},
		{err: errors.New("status 400: Invalid VPC 2.0 ID"), likely: "v1"},
		{err: errors.New("status 400: volume 'v2' not found"), likely: "v2", neither: "v1"},
		{err: errclass.Indirect(removed), neither: "v1"},
		{err: errclass.Mark(removed, errclass.Busy), neither: "v1"},
	})
}
