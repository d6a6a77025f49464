// Package fact carries what errclass has learnt about an error, beyond its
// class, to retry and scope. They act on these facts, never on a rule's name or
// a cloud's text, and the public API gains no names.
package fact

import "strings"

// Set is any number of facts.
type Set uint16

const (
	// NotAPI means that a proxy or another web server answered.
	NotAPI Set = 1 << iota
	// Deadline means that some context's deadline passed.
	Deadline
	// NeverSent means that the request did not leave: there was no connection, or
	// no credentials.
	NeverSent
	// OutcomeUnknown means that the client stopped waiting for a job that runs on.
	OutcomeUnknown
	// FromJob means that the request was accepted, and that its job or a poll of
	// that job failed.
	FromJob
	// Rejected means that the API itself refused the request as invalid or over a
	// quota. It is set only where the class is Unknown.
	Rejected
	// EmptyList means that an SDK's look-up found nothing in the scope it was given.
	EmptyList
	// MissingProject means that the project in the request does not exist.
	MissingProject
	// NotEmpty means that the dependents are the resource's own contents.
	NotEmpty
	// Opaque means that the error's text does not show the server's message.
	Opaque
	// Sentinel means a fixed error that an SDK returns in place of the reply, or ahead of it.
	Sentinel
	// Vouched means errclass.Missing: the caller's own word that an ID is gone.
	Vouched
	// WordsOnly means that the class rests on wording in text that shows no API. It
	// is worth a wait, but does not show that the request was refused.
	WordsOnly
	// NeedsConfirm is said of the nil error, where a delete can succeed while the resource lives.
	NeedsConfirm
)

// Has reports whether s holds any of facts.
func (s Set) Has(facts Set) bool { return s&facts != 0 }

// Holder is embedded in errclass.Verdict, under an unexported name.
type Holder struct {
	set     Set
	subject string
	ties    func(id string, byName bool) bool
}

// Hold returns a Holder. subject is what an EmptyList was searched for, and
// ties answers [Names] and [Ties]; either may be zero.
func Hold(set Set, subject string, ties func(id string, byName bool) bool) Holder {
	return Holder{set, subject, ties}
}

func (h Holder) holder() Holder { return h }

// Verdict is an errclass.Verdict.
type Verdict interface{ holder() Holder }

// Of returns the facts of v.
func Of(v Verdict) Set { return v.holder().set }

// FoundNothingFor reports whether v is an EmptyList from a look-up of id.
func FoundNothingFor(v Verdict, id string) bool {
	h := v.holder()
	return h.set.Has(EmptyList) && h.subject == id
}

// Names reports whether v proves id gone by naming it or a parent. Other proofs
// rest on what the call was about.
func Names(v Verdict, id string) bool {
	h := v.holder()
	return h.ties != nil && h.ties(id, true)
}

// Ties reports whether v proves id gone by naming it, a parent or its kind, or by
// answering a request for exactly id.
func Ties(v Verdict, id string) bool {
	h := v.holder()
	return h.ties != nil && h.ties(id, false)
}

// The prefixes by which errclass.Indirect and errclass.Mark survive flattening.
const (
	IndirectPrefix = "indirect error: "
	MarkedPrefix   = "reclassified error: "
)

// The lead-ins with which retry quotes an error. Like the prefixes, they keep
// its own errors from reading as gone once flattened.
const (
	QuotePrefix = "The cloud said: "
	ErrorPrefix = "The error was: "
)

// Disowns reports whether text holds one of the prefixes, or a sentence with a lead-in.
func Disowns(text string) bool {
	has := func(s string) bool { return strings.Contains(text, s) }
	leads := func(leadIn string) bool { return has(leadIn) && (has("\n\n"+leadIn) || has(". "+leadIn)) }
	return has(" error: ") && (has(IndirectPrefix) || has(MarkedPrefix)) || leads(QuotePrefix) || leads(ErrorPrefix)
}

// Unprefixed takes the two prefixes out of text, since they mean nothing to a user.
func Unprefixed(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, IndirectPrefix, ""), MarkedPrefix, "")
}
