// Package nsxt reads the errors of NSX-T's SDK and provider without importing them.
package nsxt

import (
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/match"
	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/fact"
)

const (
	typeMarker = "com.vmware.vapi.std.errors."
	codeMarker = "(code "
)

// Dialect is NSX-T.
var Dialect = &match.Dialect{
	Cloud: "nsxt",
	Typed: decodeTyped,
	Forms: []match.Form{
		{Marker: typeMarker, Decode: decodeConstant},
		{Marker: codeMarker, Fits: isOwnCode, Decode: decodeProvider},
		{Marker: "Status: # , Body:", Decode: decodeBody},
		{Marker: `"httpStatus"`, Fits: isOwnBody, Decode: decodeBody},
		{Marker: "(Error unmarshalling server response", Decode: decodeNoData},
	},
	Rules:    rules,
	Blockers: blockers,
	Spelling: spelling,
}

// decodeConstant reads what a raw SDK error prints: only its type.
func decodeConstant(rec *record.Record, rest string) {
	rec.Code, rec.Doubt = typeName(rest), record.Wordless
}

func typeName(printed string) string {
	name := printed[len(typeMarker):]
	return name[:len(name)-len(strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz_"))]
}

// isOwnCode tells NSX's codes from the HTTP statuses that other SDKs print this way.
func isOwnCode(before, rest string) bool {
	code, rest := text.NumberAfter(rest, codeMarker)
	return strings.HasPrefix(rest, ")") && (http.StatusText(code) == "" || code < 400 || providerPrefix(before) > 0 && text.OneOf(strconv.Itoa(code), "401 403 505"))
}

// decodeProvider reads "Failed to VERB TYPE ID: MESSAGE (code N)".
func decodeProvider(rec *record.Record, rest string) {
	start := messageStart(rec.Before)
	rec.Before, rec.Message = rec.Before[:start], strings.TrimSpace(rec.Before[start:])
	rec.Code, rest, _ = strings.Cut(rest[len(codeMarker):], ")")
	rec.DoubtIfMore(rest)
	if _, related, ok := strings.Cut(rest, "Related errors:"); ok {
		message, after, _ := strings.Cut(related, codeMarker)
		rec.Detail = &record.Record{Code: text.Before(after, ")"), Message: strings.TrimSpace(message)}
	}
}

// messageStart finds where the message that ends text begins. NSX's own have
// colons, so without the provider's prefix it takes the whole last line.
func messageStart(printed string) int {
	if start := providerPrefix(printed); start > 0 {
		return start
	}
	start := strings.LastIndexByte(printed, '\n') + 1
	if i := strings.Index(printed[start:], "): "); start > 0 && i >= 0 {
		start += i + len("): ") // a prefix that broke its line inside parentheses
	}
	return start
}

var providerWords = regexp.MustCompile(`(?s)^.*Failed to (?:delete|read|create|update|list) .*?: `)

// providerPrefix returns the length of the provider's own words, or 0.
func providerPrefix(printed string) int {
	if !strings.Contains(printed, "Failed to ") {
		return 0
	}
	return len(providerWords.FindString(printed))
}

// isOwnBody tells NSX's body, which has the status by name, from other APIs' with that key.
func isOwnBody(_, rest string) bool {
	value := strings.TrimLeft(rest[len(`"httpStatus"`):], ` :"`)
	return value != "" && !text.IsDigit(value[0])
}

// decodeBody reads the Manager API's JSON body.
func decodeBody(rec *record.Record, body string) {
	if rec.Status == 0 {
		rec.Before, body = strings.TrimSuffix(strings.TrimRight(rec.Before, " \r\n"), "{"), "{"+body
	}
	if body = strings.TrimSpace(strings.TrimPrefix(body, " , Body:")); !strings.HasPrefix(body, "{") {
		rec.Message, rec.Reason = body, record.CodeNotAPI
		return
	}
	body = rec.CutJSON(body)
	rec.Code, rec.Message = text.JSONField(body, "error_code"), text.JSONField(body, "error_message")
	if _, related, ok := strings.Cut(body, `"related_errors"`); ok {
		rec.Detail = &record.Record{Code: text.JSONField(related, "error_code"), Message: text.JSONField(related, "error_message")}
	}
}

// decodeNoData reads what the provider prints for a reply that was not JSON.
func decodeNoData(rec *record.Record, rest string) {
	rec.Message = strings.Trim(rest, "() \n")
}

var spelling = &proof.Spelling{Parse: parse, Scopes: "org project site enforcementpoint domain"}

// parse reads a policy path, or an ID with or without its type.
func parse(id string) proof.Ref {
	path := text.Segments(id)
	if !text.HasAnyPrefix(id, "/infra/", "/global-infra/", "/orgs/") {
		return proof.Ref{Segments: proof.Names(path)}
	}
	return proof.Ref{Rooted: true, Segments: proof.Pairs(path, "infra global-infra")}
}

// decodeTyped reads a raw SDK error, whose text is a constant and whose code and
// message are only in its Data field.
func decodeTyped(err error) *record.Record {
	v := reflect.ValueOf(err)
	messages := record.Field(v, "Messages")
	if messages.Kind() != reflect.Slice || !strings.HasPrefix(err.Error(), typeMarker) {
		return nil
	}
	data := record.Field(v, "Data")
	rec := readData(data)
	rec.Reason, rec.Facts = typeName(err.Error()), fact.Opaque
	if rec.Reason == "invalid_request" {
		rec.Facts |= fact.Rejected
	}
	if related := record.Result(receiver(member(data, "related_errors")).MethodByName("List")); related.Kind() == reflect.Slice && related.Len() > 0 {
		rec.Detail = readData(related.Index(0))
	}
	if rec.Code == "" {
		rec.Code = rec.Reason
		// The SDK files a proxy's page under internal_server_error, whatever its status.
		if body := member(data, "response_body"); body.IsValid() {
			rec.Status, _ = strconv.Atoi(scalar(member(data, "status")))
			rec.Message, rec.Reason = scalar(body), record.CodeNotAPI
		}
	}
	if rec.Message == "" && messages.Len() > 0 {
		// A transport failure survives only as this text.
		rec.Message, rec.Unanswered = record.String(messages.Index(0), "DefaultMessage"), true
	}
	return rec
}

func readData(data reflect.Value) *record.Record {
	rec := &record.Record{Code: scalar(member(data, "error_code")), Message: scalar(member(data, "error_message"))}
	if details := scalar(member(data, "details")); details != "" {
		rec.Message += ": " + details
	}
	return rec
}

// member returns a field of a StructValue, without its Optional and Value wrappers.
func member(data reflect.Value, name string) reflect.Value {
	v := record.Result(receiver(data).MethodByName("Field"), reflect.ValueOf(name))
	for range 3 {
		inner := record.Result(receiver(v).MethodByName("Value"))
		if !inner.IsValid() {
			break
		}
		v = inner
	}
	return v
}

func scalar(v reflect.Value) string {
	switch v = record.Deref(v); {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	}
	return record.String(v)
}

// receiver returns v, or a value without methods if they cannot be called on v.
func receiver(v reflect.Value) reflect.Value {
	if !record.Deref(v).IsValid() || !v.CanInterface() {
		return reflect.ValueOf(0)
	}
	return reflect.ValueOf(v.Interface())
}
