// Package redact makes a server's text safe to print: no secrets, and nothing
// that a terminal would act on.
//
// It finds a secret by its field's name or by its own shape, under any escaping.
// SECURITY.md lists what it misses.
package redact

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const mask = "REDACTED"

// Text returns s without secrets or control sequences. Newlines and tabs stay.
// Time is linear in len(s).
func Text(s string) string {
	// Controls go first, so that one cannot split a secret's name and hide it.
	s = Inert(s)
	hidden := findSecrets(s, maxEscapes)
	if hidden == nil {
		return s
	}
	var out strings.Builder
	for i := range len(s) {
		if !hidden[i] {
			out.WriteByte(s[i])
		} else if i == 0 || !hidden[i-1] {
			out.WriteString(mask)
		}
	}
	return out.String()
}

// sequence is a terminal's escape sequence: CSI, a finished OSC, or ST.
var sequence = regexp.MustCompile(`\x1b(?:\[[ -?]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|\\)`)

// Inert is [Text] without the masking, for text that is still to be classified.
func Inert(s string) string {
	plain := 0
	for plain < len(s) && (s[plain] >= ' ' && s[plain] <= '~' || s[plain] == '\n' || s[plain] == '\t') {
		plain++
	}
	if plain == len(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		// Format characters reorder or hide text.
		if (r < ' ' || r > '~') && r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			return -1
		}
		return r
	}, sequence.ReplaceAllString(s, ""))
}

// Line is Text for a name or ID, which must not be able to start a new line.
func Line(s string) string {
	return Text(strings.ReplaceAll(s, "\n", " "))
}

// Clip cuts text that is already redacted to at most limit bytes.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len("…")], "") + "…"
}

// Unprintable starts the text that RawText gives for an error without any.
const Unprintable = "unprintable error of type "

// RawText is err.Error(), unredacted, for errors whose method may panic, such
// as a nil pointer in an interface.
func RawText(err error) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("%s%T", Unprintable, err)
		}
	}()
	return err.Error()
}
