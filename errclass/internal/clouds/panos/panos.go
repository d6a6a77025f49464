// Package panos reads the errors of pango, the PAN-OS SDK, without importing it.
package panos

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/match"
	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/fact"
	"github.com/cloudidem/cloudidem/internal/uuid"
)

// Dialect is PAN-OS.
var Dialect = &match.Dialect{
	Cloud:    "panos",
	Typed:    decodeTyped,
	Bare:     decodeText,
	Rules:    rules,
	Blockers: []string{"because of references from:{dependents}", "because of references from params:{word} {dependents}"},
	Spelling: spelling,
	// pango returns nil for a reply that it cannot read, such as a proxy's.
	OfSuccess: fact.NeedsConfirm,
}

// An object is addressed by a name that a person chose.
var spelling = &proof.Spelling{
	Parse: func(id string) proof.Ref { return proof.Ref{Segments: proof.Names([]string{id})} },
	Plausible: func(id string) bool {
		return !uuid.Valid(id) && strings.Trim(id, "0123456789") != "" && !strings.Contains(id, "://")
	},
}

func decodeTyped(err error) *record.Record {
	v := reflect.ValueOf(err)
	switch err.(type) {
	case interface{ ObjectNotFound() bool }:
	case interface{ Ok() bool }:
		// A multi-config reply has a general code; the real one is in its last result.
		results := record.Field(v, "Results")
		if results.Kind() != reflect.Slice {
			return nil
		}
		if n := results.Len(); n > 0 {
			v = results.Index(n - 1)
		}
	default:
		return nil
	}
	code := record.Field(v, "Code")
	if !code.CanInt() {
		return nil
	}
	rec := record.Record{Message: strings.TrimSpace(err.Error())}
	if code.Int() != 0 {
		rec.Code = strconv.FormatInt(code.Int(), 10)
	}
	return &rec
}

// pango prints the server's words alone, so its errors are known only by them.
var (
	sentences = []string{
		"Object not found", "Object doesn't exist", "No such node", "Object not present", "Object is not present", "Object not unique", "Reference count not zero",
		"Session timed out", "Operation denied", "Invalid Credential", "Invalid credentials.", "object already exists", "Bad Xpath", "Unauthorized request",
	}
	phrases = []string{
		"cannot be deleted because of references from", "config lock", "Config lock", "commit lock", "already exists, ignore", "Configuration is locked by", "Config for scope ",
		"Invalid Credential", "already exists on the server", "schema node for xpath", "Another commit", "commit is in progress", " is in progress. Please try again later", "not authorized for user role", "Key Expired: ", " -> ",
	}
)

func decodeText(printed string, _ bool) *record.Record {
	if strings.Contains(printed, "expected element type <response> but have") {
		return &record.Record{Message: printed, Reason: record.CodeNotAPI}
	}
	for _, sentence := range sentences {
		if before, ok := text.CutSentence(printed, sentence); ok && firstPhrase(before) < 0 {
			return &record.Record{Before: before, Message: sentence}
		}
	}
	at := firstPhrase(printed)
	if at < 0 {
		return nil
	}
	at = text.MessageStart(printed, at)
	rec := record.Record{Before: printed[:at], Message: strings.TrimSpace(printed[at:])}
	if pathOnly.MatchString(rec.Message) {
		rec.Reason = reasonPathOnly
	}
	return &rec
}

const reasonPathOnly = "path-only"

// pathOnly matches a configuration path and nothing more.
var pathOnly = regexp.MustCompile(`(?s)^(?:(?:pre-|post-)?rulebase|(?:device|address|service|application|profile)-group|template|template-stack|` +
	`shared|vsys|network|zone|profiles)(?: -> .*)? -> [^ ]*$`)

func firstPhrase(printed string) int {
	for _, phrase := range phrases {
		// One arrow is anybody's; a configuration path has several.
		if at := strings.Index(printed, phrase); at >= 0 && (phrase != " -> " || strings.Count(printed, phrase) > 1) {
			return at
		}
	}
	if at := strings.LastIndex(printed, "job "); at >= 0 && text.EndsPrefix(printed[:at]) {
		if _, rest := text.NumberAfter(printed[at:], "job "); rest == " not found" {
			return at
		}
	}
	return -1
}
