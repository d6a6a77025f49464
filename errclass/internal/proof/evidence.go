package proof

import (
	"slices"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
)

// Level is how strongly an error shows that an ID is gone.
type Level uint8

const (
	// Neither means that something points elsewhere.
	Neither Level = iota
	// Likely means that nothing ties the reply to the ID, and nothing points elsewhere.
	Likely
	// Gone means that the reply holds for whatever the call was about.
	Gone
	// Tied is Gone by the ID's kind, or by a request for exactly the ID.
	Tied
	// Named is Gone by naming the ID or a parent.
	Named
)

// Reason is a plain sentence, fit to show, that holds nothing of the reply.
type Reason string

// Ruling is a check's answer: the most that the reply can show, and why. A check
// that has no objection returns pass.
type Ruling struct {
	Level  Level
	Reason Reason
}

var pass = Ruling{Level: Named + 1}

// weaker and stronger return a where the two are level.
func weaker(a, b Ruling) Ruling {
	if b.Level < a.Level {
		return b
	}
	return a
}

func stronger(a, b Ruling) Ruling {
	if b.Level > a.Level {
		return b
	}
	return a
}

// Claim is what a cloud's rule says of the replies that it matches.
type Claim uint8

const (
	// None shows nothing, whatever the reply names.
	None Claim = iota
	// Hint is not-found wording in a reply of another sort. It is likely at most,
	// and only where it names the ID.
	Hint
	// Hedged is a not-found that a live resource can give too. It is likely at most.
	Hedged
	// NotFound is the API's own not-found.
	NotFound
	// Routed is NotFound from a server that says so only of the address in the
	// request, so that a request for exactly the ID is proof.
	Routed
	// Own is a listed wording that a read or delete gives only about its own
	// target. It is proof although it names nothing.
	Own
	// Vouched is the caller's word that the thing named does not exist.
	Vouched
)

// Evidence is one not-found error, with what its rule adds.
type Evidence struct {
	// Where Missing and Kind are empty, they are read from Code and Message.
	record.Record
	Claim  Claim
	Caveat Reason
	// Spelling is nil where only the very same text is the same ID.
	Spelling *Spelling
	// IsForeign reports whether an ID has a form that only another cloud has.
	IsForeign func(id string) bool
	// Place is where the reply says that it looked.
	Place string
	// Outside lists the collections that what is missing is never in.
	Outside string
	// Explained is how much of Message the rule's template has accounted for.
	Explained int
	// Listed is the wording of a caller's own rule. Its words are no names.
	Listed string
	// NeedsUUID means that the server says the same when given a name in place of an ID.
	NeedsUUID bool
}

// subject gathers what the reply says is missing.
func (e *Evidence) subject(t target) subject {
	s := subject{stated: true, name: e.Missing}
	// A listed template has accounted for the sentence, whatever numbers it holds.
	if e.Missing == "" && (e.Claim != Own || e.Explained == 0) {
		s = readSubject(e.Message, t.last())
		_, noun := e.call()
		inCode := kindInCode(e.Code)
		s.settlePlain(e.Spelling, t.last(), noun, inCode, kindOf(t.last().Kind))
		if len(inCode) > 0 {
			s.kinds = append(s.kinds, inCode)
		}
		// Many APIs call anything a record or an object.
		s.kinds = slices.DeleteFunc(s.kinds, func(k kind) bool {
			return e.Spelling.Loose && text.OneOf(k.String(), "record object entry") && e.Spelling.fit(k, kindOf(t.last().Kind)) != agrees
		})
	}
	isListed := func(word string) bool {
		return e.Listed != "" && isPartOf(strings.ToLower(word), strings.ToLower(e.Listed))
	}
	if s.others = slices.DeleteFunc(s.others, func(other Segment) bool { return isListed(other.Text) }); e.Missing == "" && isListed(s.name) {
		s.name, s.plain = "", ""
	}
	if e.Kind != "" {
		s.kinds = slices.DeleteFunc([]kind{kindOf(e.Kind)}, func(k kind) bool { return len(k) == 0 })
	}
	return s
}

// hedges reports whether the reply offers a second explanation that no template
// has accounted for, as in "not found or has no versions" or NotAuthorizedOrNotFound.
func (e *Evidence) hedges() bool {
	if inCode := slices.Contains(text.SplitWords(e.Code), "or"); inCode || !strings.Contains(e.Message, " or ") {
		return inCode
	}
	words := string(text.Words(e.Message))
	for at := max(e.Explained-1, 0); ; {
		i := strings.Index(words[at:], " or ")
		if i < 0 {
			return false
		}
		before, after := strings.TrimSuffix(words[:at+i], ","), words[at+i+len(" or "):]
		sentence := text.Before(after[:min(len(after), 200)], ". ")
		// These only say how it came to be missing.
		if at += i + 1; text.HasAnyPrefix(after, "has been deleted", "was deleted", "is deleted", "does not exist", "more ") {
			continue
		}
		if text.HasAnySuffix(before, "found", "exist", "exists", "deleted") || text.ContainsAny(sentence, "not exist", "not found") ||
			text.HasAnyPrefix(after, "you ", "the caller", "the user", "access ", "permission", "insufficient") {
			return true
		}
	}
}
