// Package match takes an error through its cloud's decoder and rules. It has the
// rules' message templates, and the rules that every cloud shares.
package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/fact"
)

// Class mirrors errclass.Class, which documents each value.
type Class uint8

const (
	unknown Class = iota
	notFound
	inUse
	released
	exists
	busy
	throttled
	transient
	denied
)

// Each of these starts a rule, given its name. The six of class NotFound differ
// in what they can show; see proof.Claim.
var (
	Unknown     = Rule{}.named
	Rejected    = Rule{Facts: fact.Rejected}.named
	NotFound    = claiming(proof.None)
	Hint        = claiming(proof.Hint)
	Likely      = claiming(proof.Hedged)
	Proof       = claiming(proof.NotFound)
	RoutedProof = claiming(proof.Routed)
	OwnProof    = claiming(proof.Own)
	InUse       = Rule{Class: inUse}.named
	Released    = Rule{Class: released}.named
	Exists      = Rule{Class: exists}.named
	Busy        = Rule{Class: busy}.named
	Throttled   = Rule{Class: throttled}.named
	Transient   = Rule{Class: transient}.named
	Denied      = Rule{Class: denied}.named
)

func claiming(c proof.Claim) func(string) Rule { return Rule{Class: notFound, Claim: c}.named }

// Rule gives a class to the records that meet all of its conditions. Within a
// condition, any one entry is enough. Its methods say what the fields mean.
type Rule struct {
	Name  string
	Class Class
	Claim proof.Claim
	Facts fact.Set

	Statuses                      []int
	Codes, Operations, Exceptions string
	Wordings, Also, Vetoes, Names []string

	Caveat              proof.Reason
	Kind, Path, Outside string
	NeedsUUID           bool
}

func (r Rule) named(name string) Rule {
	r.Name = name
	return r
}

// Status needs one of statuses.
func (r Rule) Status(statuses ...int) Rule {
	r.Statuses = statuses
	return r
}

// Code needs one of the words in lists, ignoring case, "_" and "-". A * is any text.
func (r Rule) Code(lists ...string) Rule {
	r.Codes = strings.Join(lists, " ")
	return r
}

// Operation is like Code, for the name of the call.
func (r Rule) Operation(list string) Rule {
	r.Operations = list
	return r
}

// Except is like Code, for a code or a request's URL that rules a record out.
func (r Rule) Except(list string) Rule {
	r.Exceptions = list
	return r
}

// Says adds templates, one of which the message must match.
func (r Rule) Says(templates ...string) Rule {
	r.Wordings = slices.Concat(r.Wordings, templates)
	return r
}

// And needs one of these templates too.
func (r Rule) And(templates ...string) Rule {
	r.Also = templates
	return r
}

// Unless adds templates that rule a message out.
func (r Rule) Unless(templates ...string) Rule {
	r.Vetoes = slices.Concat(r.Vetoes, templates)
	return r
}

// Quotes needs a lower-case text, which may be in a quoted name, such as a quota's.
func (r Rule) Quotes(names ...string) Rule {
	r.Names = names
	return r
}

// Tells passes facts on to retry and scope.
func (r Rule) Tells(facts fact.Set) Rule {
	r.Facts = facts
	return r
}

// Because says why a not-found shows no more.
func (r Rule) Because(caveat proof.Reason) Rule {
	r.Caveat = caveat
	return r
}

// Of gives the kind that is missing, where the sentence does not say it plainly.
func (r Rule) Of(kind string) Rule {
	r.Kind = kind
	return r
}

// At spells what is missing like an ID, with the template's {missing} and {scope}.
func (r Rule) At(path string) Rule {
	r.Path = path
	return r
}

// NeverIn lists the collections that this service's kind is never in.
func (r Rule) NeverIn(list string) Rule {
	r.Outside = list
	return r
}

// ForUUID means that the server says the same when given a live resource's name.
func (r Rule) ForUUID() Rule {
	r.NeedsUUID = true
	return r
}

// Table is a compiled list of rules.
type Table []compiledRule

type compiledRule struct {
	*Rule
	codes, operations, except []glob
	says, and, unless         []template
}

// Compile checks rules and prepares them for matching.
func Compile(rules []Rule) (table Table, err error) {
	table = make(Table, len(rules))
	for i := 0; i < len(rules) && err == nil; i++ {
		table[i], err = compileRule(&rules[i])
	}
	return table, err
}

func compileRule(r *Rule) (compiledRule, error) {
	if len(r.Statuses)+len(r.Codes)+len(r.Wordings) == 0 {
		return compiledRule{}, errors.New("it has no status, code or message, so it would match every error")
	}
	c := compiledRule{Rule: r}
	var errs [6]error
	c.codes, errs[0] = compileGlobs(r.Codes)
	c.operations, errs[1] = compileGlobs(r.Operations)
	c.says, errs[2] = compileAll(r.Wordings)
	c.unless, errs[3] = compileAll(r.Vetoes)
	c.except, errs[4] = compileGlobs(r.Exceptions)
	c.and, errs[5] = compileAll(r.Also)
	return c, errors.Join(errs[:]...)
}

// input is a record prepared for matching.
type input struct {
	status                             int
	code, reason, sign, operation, url string
	message                            *Message
}

// newInput prepares rec, with message as the part of its text to match.
func newInput(rec *record.Record, message string) *input {
	return &input{rec.Status, text.FoldCode(rec.Code), text.FoldCode(rec.Reason), text.FoldCode(rec.Sign()), text.FoldCode(rec.Request.Operation), rec.Request.URL, newMessage(message)}
}

// Match is a rule, with what its template found.
type Match struct {
	Rule    *Rule // nil if none matched
	message *Message
	found   captures
}

func (t Table) first(in *input) Match {
	for i := range t {
		if found, ok := t[i].match(in); ok {
			return Match{t[i].Rule, in.message, found}
		}
	}
	return Match{}
}

func (r *compiledRule) match(in *input) (captures, bool) {
	if len(r.Statuses) > 0 && !slices.Contains(r.Statuses, in.status) ||
		len(r.codes) > 0 && !anyGlob(r.codes, in.code, in.reason, in.sign) ||
		len(r.operations) > 0 && !anyGlob(r.operations, in.operation) {
		return captures{}, false
	}
	t := in.message
	found, ok := firstMatch(r.says, t)
	if !ok && len(r.says) > 0 || len(r.Names) > 0 && !text.ContainsAny(strings.ToLower(t.source), r.Names...) {
		return captures{}, false
	}
	_, and := firstMatch(r.and, t)
	_, unless := firstMatch(r.unless, t)
	return found, (and || len(r.and) == 0) && !unless && !anyGlob(r.except, in.code, text.FoldCode(strings.Join(text.Segments(in.url), "/")))
}

// glob is a code pattern, split at each *.
type glob []string

func compileGlobs(codes string) (globs []glob, err error) {
	for _, code := range strings.Fields(codes) {
		pattern := text.FoldCode(code)
		if strings.Trim(pattern, "*") == "" {
			return nil, fmt.Errorf("code %q would match every code", code)
		}
		globs = append(globs, strings.Split(pattern, "*"))
	}
	return globs, nil
}

func anyGlob(globs []glob, codes ...string) bool {
	for _, code := range codes {
		if code != "" && slices.ContainsFunc(globs, func(g glob) bool { return g.match(code) }) {
			return true
		}
	}
	return false
}

func (g glob) match(code string) bool {
	code, ok := strings.CutPrefix(code, g[0])
	if !ok || len(g) == 1 {
		return ok && code == ""
	}
	for i := 1; i < len(g)-1 && ok; i++ {
		_, code, ok = strings.Cut(code, g[i])
	}
	return ok && strings.HasSuffix(code, g[len(g)-1])
}
