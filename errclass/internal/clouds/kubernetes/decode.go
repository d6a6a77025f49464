// Package kubernetes reads apimachinery's StatusError, which prints only its message.
package kubernetes

import (
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/cloudidem/cloudidem/errclass/internal/match"
	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/fact"
)

// Dialect is Kubernetes.
var Dialect = &match.Dialect{
	Cloud: "kubernetes",
	Typed: decodeTyped,
	// These two go on to quote errors that are not the API server's own.
	Forms: []match.Form{
		{Marker: "Internal error occurred: ", Decode: decodeMessage},
		{Marker: webhookMarker, Decode: decodeMessage},
	},
	Bare:     decodeText,
	Rules:    rules,
	Blockers: []string{"by resource {names}", "because {names} {under this|is still}"},
	Spelling: spelling,
	// A finalizer holds an object whose delete was accepted.
	OfSuccess: fact.NeedsConfirm,
}

func decodeTyped(err error) *record.Record {
	status := record.Field(reflect.ValueOf(err), "ErrStatus")
	if !status.IsValid() {
		return nil
	}
	rec := record.Record{
		Status:           record.Int(status, "Code"),
		Code:             record.String(status, "Reason"),
		Message:          record.String(status, "Message"),
		RetryAfter:       time.Duration(record.Int(status, "Details", "RetryAfterSeconds")) * time.Second,
		StartsWithMarker: true,
	}
	noteOrigin(&rec)
	return &rec
}

const (
	webhookMarker = `admission webhook "`
	reasonWebhook = "webhook"
	reasonCache   = "cache-miss"
)

func noteOrigin(rec *record.Record) {
	if strings.HasPrefix(rec.Message, webhookMarker) {
		// Some webhooks put this ahead of every refusal. It quotes no second error.
		rec.Reason, rec.Message = reasonWebhook, strings.Replace(rec.Message, "request: Internal error occurred: ", "request: ", 1)
	}
	// The API server prints the plural. A controller's cache prints the Kind.
	if resource, _, ok := strings.Cut(rec.Message, ` "`); ok && strings.HasSuffix(rec.Message, `" not found`) && !strings.Contains(resource, " ") {
		if rec.Kind = text.Before(resource, "."); rec.Kind != strings.ToLower(rec.Kind) {
			rec.Reason = reasonCache
		}
	}
}

func decodeMessage(rec *record.Record, message string) {
	rec.StartsWithMarker = true
	rec.SetMessage(message)
	noteOrigin(rec)
}

// phrases mark the API server's messages. Those that can quote another come first.
var phrases = []string{
	" is forbidden: ", `" is invalid: `, "Operation cannot be fulfilled on ", "object is being deleted: ",
	"the server could not find the requested resource", "the server has asked for the client", "the server has received too many",
	"the server is currently unable", "the server was unable to return", "the server reported a conflict", "an error on the server (",
	"the server does not allow ", "the server rejected our request", "could not be completed at this time, please try again",
	"etcdserver: ", "Timeout: request did not complete", "Too many requests", "Cannot evict pod ", "no matches for ", "was not able to generate a unique name",
}

func decodeText(printed string, isAssumed bool) (rec *record.Record) {
	if at := messageStart(printed, isAssumed); at >= 0 {
		rec = &record.Record{Before: printed[:at]}
		decodeMessage(rec, printed[at:])
	}
	return rec
}

// object ends a text in RESOURCE "NAME" and a verdict on it.
var object = regexp.MustCompile(`(?:^\s*|\n\s*|[:*\].] +)((\S+) "(?:[^"\\]|\\.)*" (?:not found|already exists))\s*$`)

// messageStart returns where the API server's message starts, or -1.
func messageStart(printed string, isAssumed bool) int {
	for _, phrase := range phrases {
		// A quoted name may hold any phrase.
		if first := strings.Index(printed, phrase); first >= 0 && text.Words(printed)[strings.LastIndex(printed, phrase)+1] != '_' {
			return text.MessageStart(printed, first)
		}
	}
	if before, ok := text.CutSentence(printed, "Unauthorized"); ok {
		return len(before)
	}
	if text.ContainsAny(printed, `" not found`, `" already exists`) {
		if m := object.FindStringSubmatchIndex(printed); m != nil && isResource(printed[m[4]:m[5]], isAssumed) {
			return m[2]
		}
	}
	return -1
}

var spelling = &proof.Spelling{Parse: parse, Plausible: func(id string) bool { return !strings.Contains(id, "://") }}

// parse reads an API path, namespace/name, or a name.
func parse(id string) proof.Ref {
	path := text.Segments(id)
	switch {
	case strings.HasPrefix(id, "/api/") && len(path) > 3:
		return proof.Ref{Rooted: true, Segments: proof.Pairs(path[2:], "")}
	case strings.HasPrefix(id, "/apis/") && len(path) > 4:
		return proof.Ref{Rooted: true, Segments: proof.Pairs(path[3:], "")}
	}
	ref := proof.Ref{Segments: proof.Names(path)}
	if len(path) == 2 {
		ref.Segments[0].Kind = "namespaces"
	}
	return ref
}

// ungrouped are the kinds that are printed without an API group, by today's
// servers or by old ones.
const ungrouped = "componentstatus configmap cronjob daemonset deployment endpoint endpoints event ingress job limitrange namespace node " +
	"persistentvolume persistentvolumeclaim pod podtemplate replicaset replicationcontroller resourcequota role rolebinding clusterrole " +
	"clusterrolebinding secret service serviceaccount statefulset storageclass"

// isResource accepts a plural such as secrets or deployments.apps, and a Kind.
// Other programs write the singular, or have other things.
func isResource(word string, isAssumed bool) bool {
	name, _, grouped := strings.Cut(word, ".")
	if lower := strings.ToLower(name); lower != name || grouped {
		return name != "" && (grouped || isAssumed || text.OneOf(lower, ungrouped))
	}
	singular, isPlural := strings.CutSuffix(name, "s")
	return isPlural && (isAssumed && !text.HasAnySuffix(name, "ss", "us") || text.OneOf(singular, ungrouped) || text.OneOf(strings.TrimSuffix(singular, "e"), ungrouped))
}
