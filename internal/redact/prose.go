package redact

import (
	"regexp"
	"strings"
	"unicode"
)

// isDiagnosis tells the rest of a wrapped error from a secret, after a name such
// as "db-password: ". before is the text ahead of the name. In doubt it says no.
func isDiagnosis(before, after string, isHeader bool) bool {
	first, line := nextWord(strings.TrimLeft(restOfLine(after), "["))
	second, _ := nextWord(line)
	word := strings.TrimRight(first, ":,.")
	switch {
	case isHeader && (isScheme(first) && !strings.HasSuffix(second, ":") || looksRandom(second)):
		return false
	case errorStart.MatchString(word), second == "error" || second == "error:", isWord(word) && strings.HasSuffix(first, ":"):
		return true
	}
	clause := " " + earlierClauses.ReplaceAllString(strings.ToLower(tail(before, 2*maxName)), "") + " "
	sendsNothing := sendsNoValue.MatchString(clause)
	switch {
	case !sendsNothing && !acts.MatchString(clause):
		return false
	case noPassword.MatchString(word):
		return true
	case second == "":
		return isWord(word) && strings.Contains(word, ".")
	}
	return isWord(word) || sendsNothing && (!looksRandom(word) || statusAndCode.MatchString(word))
}

var (
	// "deleting secret db-password: " announces a cause, and not a value. What
	// follows "with" is a means, and not the object.
	earlierClauses = regexp.MustCompile(`(?s)^.*(?:[:\n]|\s(?:with|using|and)\s)|^(?:with|using|and)\s`)
	sendsNoValue   = regexp.MustCompile(`\s(?:delete|deleting|destroy|destroying|remove|removing|read|reading|get|getting|retrieving)\s`)
	acts           = regexp.MustCompile(`\s(?:to|not|cannot|create|update|secret|\S*ing)\s`)

	// An error often starts with these, and a password hardly ever.
	errorStart = regexp.MustCompile(`(?i)^(?:[45]\d\d|code|status|statuscode|error|failed|invalid|unable|cannot|could|unexpected|must|not|no|too|required|missing|` +
		`the|is|or|and|to|flag|value|permission|access|forbidden|unauthorized|context|timeout|eof|oauth2|x509|http2)(?:=|$)`)
	noPassword    = regexp.MustCompile(`^[^\pL\pN]*$|^[{<(]|://`)
	statusAndCode = regexp.MustCompile(`^[45]\d\d-[A-Za-z]+$`)
)

func isScheme(word string) bool {
	return isOneOf(word, "basic", "bearer", "digest", "negotiate", "ntlm", "token", "apikey", "key", "oauth", "signature", "sharedkey", "sharedkeylite")
}

// isWord reports whether s reads as a word or as an identifier made of words,
// such as InvalidGroup.NotFound.
func isWord(s string) bool {
	humps := 0
	for i := range len(s) {
		if !isLetter(s[i]) && strings.IndexByte("./#_-'()", s[i]) < 0 {
			return false
		}
		if i > 0 && isUpper(s[i]) && isLower(s[i-1]) {
			humps++
		}
	}
	return s != "" && 4*humps <= len(s)
}

// looksRandom reports whether s is long, and mixes digits with both cases as a generated token does.
func looksRandom(s string) bool {
	mixed := strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, unicode.IsUpper) && strings.ContainsFunc(s, unicode.IsDigit)
	return len(s) >= minToken && mixed && !strings.ContainsAny(s, ":'\"") && strings.Count(s, "/") < 3
}
