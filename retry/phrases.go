package retry

import (
	"slices"
	"strings"
	"time"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
	"github.com/cloudidem/cloudidem/internal/redact"
)

// A diagnostic stays readable whatever the server sends.
const (
	maxQuote = 2 << 10
	maxName  = 1 << 10
	maxNames = 20
	maxLine  = 1024
)

// shown is a name, ID or state as it may be printed.
func shown(name string) string {
	return redact.Clip(redact.Line(name), maxName)
}

// leadIn introduces f's words with a prefix that errclass knows, so that the
// diagnostic is not read as gone when someone flattens it.
func (f *refusal) leadIn() string {
	if f.verdict.Cloud == "" || f.verdict.Cloud == "network" || f.has(fact.NotAPI|fact.NeverSent|fact.OutcomeUnknown) {
		return fact.ErrorPrefix
	}
	return fact.QuotePrefix
}

// words is the error's text, or its message where the SDK prints a block or
// JSON around it, or nothing of it.
func (f *refusal) words() string {
	text := strings.TrimSpace(redact.RawText(f.err))
	// Cutting before redacting could split a secret from its name, so cut wide.
	text = redact.Text(text[:min(len(text), 64*maxQuote)])
	isPackaged := !f.is(errclass.Unknown) && (strings.Contains(text, "\n") || strings.Contains(text, `{"`))
	if f.isFromWire && f.wire.status != 0 {
		reply := f.wire.failure().Error()
		return oneLine(join(": ", strings.TrimSuffix(text, reply), reply, f.message()))
	}
	if f.hasMessage() && (isPackaged || f.has(fact.Opaque)) {
		return f.message()
	}
	return oneLine(text)
}

func (f *refusal) hasMessage() bool {
	return f.verdict.Cloud != "" && f.verdict.Message != "" && errorIn(f.err) == nil
}

// message is the server's own code and words.
func (f *refusal) message() string { return oneLine(join(": ", f.verdict.Code, f.verdict.Message)) }

// oneLine keeps a quotation behind its lead-in, where it cannot pass for the
// library's own words.
func oneLine(text string) string {
	return redact.Clip(strings.Join(strings.Fields(fact.Unprefixed(text)), " "), maxQuote)
}

// firstNames is as much of a list as a diagnostic or a log line can hold.
func firstNames(names []string) []string {
	first := make([]string, 0, maxNames+1)
	for _, name := range names[:min(len(names), maxNames)] {
		first = append(first, shown(name))
	}
	if len(names) > maxNames {
		first = append(first, "and more")
	}
	return first
}

func list(names []string) string {
	const bullet = "\n  - "
	return bullet + strings.Join(firstNames(names), bullet)
}

func inline(names []string) string { return strings.Join(firstNames(names), ", ") }

// join leaves out the empty parts, and starts no line with a space.
func join(separator string, parts ...string) string {
	text := strings.Join(slices.DeleteFunc(parts, isBlank), separator)
	return strings.TrimSpace(strings.ReplaceAll(text, "\n\n ", "\n\n"))
}

// brief rounds a duration to what a person cares about.
func brief(d time.Duration) string {
	if d >= 10*time.Second {
		return d.Round(time.Second).String()
	}
	return d.Round(10 * time.Millisecond).String()
}
