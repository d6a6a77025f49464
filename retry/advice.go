package retry

import (
	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
)

// advice says what a refusal means and what to do about it, whatever the verb.
func advice(v errclass.Verdict) string {
	switch facts := fact.Of(v); {
	case facts.Has(fact.NotAPI):
		return "The reply did not come from the cloud's API, so it says nothing about the resource. Check the endpoint and any proxy."
	case facts.Has(fact.OutcomeUnknown):
		return "The provider stopped waiting for the cloud's job, which may still finish. Let it end, then run plan to see the result."
	case facts.Has(fact.NotEmpty):
		return "It is not empty. Empty it first, including any old versions or hidden items that it holds, then try again."
	case v.Class != errclass.Unknown && v.Class != errclass.Transient:
	case facts.Has(fact.NeverSent):
		return "The provider could not reach the cloud. Check the endpoint, the credentials and the network, then try again."
	case facts.Has(fact.Rejected):
		return "The cloud refused the request. Correct what it objects to below, then try again."
	}
	return map[errclass.Class]string{
		errclass.Unknown:            "Correct the cause that is given below, then try again.",
		errclass.Denied:             "The cloud does not allow this. Check the provider's credentials and their permissions, and any lock or deletion protection on the resource.",
		errclass.NotFound:           "Something that the request refers to was not found. Check the names and IDs in the configuration, and the provider's project and region.",
		errclass.AlreadyExists:      "The name or address is already taken. Choose another, or import the resource that has it with `terraform import` if that one is yours. " + deletedNamesake,
		errclass.InUseByDependent:   "Another resource depends on this one. Remove that dependency, then try again.",
		errclass.ReleasedWithParent: "This resource goes only when its parent is deleted. Delete the parent, or stop managing this resource with `terraform state rm`.",
		errclass.Busy:               "The resource is busy with another operation. Try again when that has ended, or allow a longer timeout.",
		errclass.Throttled:          "The cloud is limiting the rate of requests. Try again later, with a lower -parallelism.",
		errclass.Transient:          "The server or the network failed. Check the connection and the cloud's status, then try again.",
	}[v.Class]
}

const removeReference = `If this plan also removes the reference, waiting cannot help: Terraform updates the dependent only after this delete has ended. Do one of these:

1. Put this resource back in the configuration, and remove only the reference to it. Apply that. Then remove the resource in a second apply.

2. Put this resource and the reference back, and add lifecycle { create_before_destroy = true } to this resource. Apply that first, though it reports no changes. Then remove both. Adding it in the same apply as the removal does not work. If the resource's name is fixed, do not replace it while that setting is on: the replacement would collide with it.

If the dependent is not managed here, remove it or its reference yourself and apply again.`

const (
	deletedNamesake = "A deleted resource can keep its name until the cloud purges (expunges) it, and importing it cannot help. " +
		"If one has this name, purge it or wait until the cloud does, then apply again."
	importOrDelete = "import it with `terraform import`, or delete it in the cloud."
	forDevelopers  = "For the provider's developers: "
	useTransport   = forDevelopers + "the library could not see this request. Give the SDK's HTTP client retry.Transport, beneath its retries, and pass the context to the call."
	nameTheTarget  = "If it was about the resource or its parent, the provider's developers should pass the ID that it uses to the verb, or to retry.Parents."
	lookForIt      = "It may be slow to appear, or have been deleted. Look for it in the cloud, then run plan again."
	checkPlace     = "Check the provider's endpoint, region and project or account, and that its credentials still have access there. " +
		"If you have checked that the resource was deleted, remove it from state with `terraform state rm`."
)
