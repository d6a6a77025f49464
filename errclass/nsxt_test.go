package errclass_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/cloudidem/cloudidem/errclass"
)

// listValue is a boxed JSON array.
type listValue []dataValue

func (listValue) boxed() {}

func (l listValue) List() []dataValue { return l }

// withRelatedError returns each form of a reply whose own code says nothing.
func withRelatedError(code int64, message string) map[string]error {
	const outer = "Error while deleting objects of type:Group"
	typed := nsxReply(http.StatusBadRequest, 500157, outer)
	(*typed.Data)["related_errors"] = listValue{nsxReply(http.StatusBadRequest, code, message).Data}
	return map[string]error{
		"typed":    typed,
		"provider": fmt.Errorf(" Failed to delete Group web: %s (code 500157)\nRelated errors:\n%s (code %d)", outer, message, code),
		"body": fmt.Errorf(`{"httpStatus":"BAD_REQUEST","error_code":500157,"error_message":%q,`+
			`"related_errors":[{"error_code":%d,"error_message":%q}]}`, outer, code, message),
	}
}

func TestNSXsRelatedErrorGivesTheClassButNoProof(t *testing.T) {
	const (
		group = "/infra/domains/default/groups/web"
		rule  = "/infra/domains/default/security-policies/web/rules/allow"
	)
	for form, err := range withRelatedError(500030, "The object path=["+group+"] cannot be deleted as either it has children "+
		"or it is being referenced by other objects path=["+rule+"]") {
		if v := errclass.Classify(err); v.Class != errclass.InUseByDependent || !slices.Equal(v.Dependents, []string{rule}) {
			t.Errorf("%s: got %v by %q, want in use by the rule", form, v.Class, v.Dependents)
		}
	}
	for form, err := range withRelatedError(600, "The requested object : "+group+" could not be found. Object identifiers are case sensitive.") {
		if class := errclass.Classify(err).Class; class != errclass.NotFound || errclass.IsGone(err, group) {
			t.Errorf("%s: got %v, gone %t, want NotFound without proof", form, class, errclass.IsGone(err, group))
		}
	}
}
