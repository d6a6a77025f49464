package errclass

import (
	"cmp"
	"time"

	"github.com/cloudidem/cloudidem/errclass/internal/match"
	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/internal/fact"
)

// Verdict is what an error means. Its text holds no secrets and no control
// sequences, so it can be logged as it is.
type Verdict struct {
	Class Class
	// Cloud is "cloudstack", "google", "azure", "panos", "nsxt", "aws",
	// "openstack" or "kubernetes"; "http" or "grpc" for any other API; "network"
	// if no reply came; the name given to [NewCloud]; or empty.
	Cloud string
	// Status is the HTTP status or CloudStack's errorcode, and 0 if not shown.
	Status int
	// Code is the cloud's own code or reason.
	Code string
	// Message is the server's words.
	Message string
	// Dependents are the blockers that an InUseByDependent error names. Many
	// name none.
	Dependents []string
	// RetryAfter is the wait that the server asked for, or 0.
	RetryAfter time.Duration
	// Rule says which rule decided, or why none did. It is meant for people, and
	// built-in rules may be renamed.
	Rule string

	// evidence has one entry for each branch of a NotFound. They are pointers
	// so that printing a Verdict does not show their unredacted text.
	evidence []*proof.Evidence
	facts
}

type facts = fact.Holder

// Gone reports whether the error proves that id, or a parent that contains it,
// does not exist. It is meant for errors from a read or delete of id, which may
// be a name, a relative path, a self link, an ARN or an ARM ID. It is false for
// an empty id.
func (v Verdict) Gone(id string) bool {
	return v.Class == NotFound && proof.Weigh(v.evidence, id).Level >= proof.Gone
}

// LikelyGone reports whether the error is the API's own not-found, and nothing
// in it points to anything but id. It is true whenever [Verdict.Gone] is.
//
// It replaces a bare check for status 404, and leaves out the replies that show
// they are about something else. It is no proof: a wrong endpoint or lost access
// can give the same reply, which retry.Witness rules out.
func (v Verdict) LikelyGone(id string) bool {
	return v.Class == NotFound && proof.Weigh(v.evidence, id).Level >= proof.Likely
}

// Why says in one plain sentence which check settled [Verdict.Gone] and
// [Verdict.LikelyGone] for id. It is safe to show.
func (v Verdict) Why(id string) string {
	if v.Class != NotFound && fact.Of(v).Has(fact.NotAPI) {
		return "A proxy or another web server answered, and not the API."
	}
	return string(proof.Weigh(v.evidence, id).Reason)
}

// learn sets what retry and scope are told.
func (v *Verdict) learn(set fact.Set, evidence ...*proof.Evidence) {
	var ties func(string, bool) bool
	searched := ""
	if set.Has(fact.EmptyList) {
		searched = evidence[0].Missing
	}
	if v.evidence = evidence; len(evidence) > 0 {
		ties = func(id string, byName bool) bool {
			level := proof.Weigh(evidence, id).Level
			return level == proof.Named || level == proof.Tied && !byName
		}
	}
	v.facts = fact.Hold(set, searched, ties)
}

const (
	ruleOversized = "none: the text or body is over 1 MiB"
	ruleEmptyJoin = "none: the joined error is empty"
	ruleUnclaimed = "none: not an error of any known cloud"
)

func (w *walk) verdictOf(f *match.Finding) Verdict {
	v := Verdict{
		Class:      Class(f.Class()),
		Status:     f.Status,
		Code:       f.Code,
		Message:    f.Message,
		Dependents: w.set.Dependents(f),
		RetryAfter: f.Wait(),
		Rule:       ruleUnclaimed,
	}
	if f.Dialect != nil {
		v.Cloud, v.Rule = f.Dialect.Cloud, "none: no "+f.Dialect.Cloud+" rule matches"
	}
	if f.Custom {
		v.Rule = f.Rule.Name
	} else if f.Rule != nil {
		v.Rule = cmp.Or(v.Cloud, "any") + "." + f.Rule.Name
	}
	if v.Class == NotFound {
		v.learn(f.AllFacts(), w.set.Evidence(f))
	} else {
		v.learn(f.AllFacts())
	}
	v.doubt(f.Doubt)
	return v
}

// doubt hands d to the proof, and takes away the other readings that can end in
// success, or say that nothing was made.
func (v *Verdict) doubt(d record.Doubt) {
	for _, e := range v.evidence {
		e.Doubt |= d
	}
	if d&^record.OnlyOfAbsence == 0 {
		return
	}
	unsure := fact.Rejected | fact.EmptyList | fact.Vouched
	if d&record.Partial != 0 {
		unsure |= fact.NeverSent
	}
	if v.learn(fact.Of(v)&^unsure, v.evidence...); v.Class == ReleasedWithParent {
		v.Class, v.Rule = Unknown, v.Rule+" (no proof: "+string(proof.ReasonFor(d))+")"
	}
}
