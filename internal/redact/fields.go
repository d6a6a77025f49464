package redact

import "strings"

const (
	quotes = `"'` + "`"
	blanks = " \t"
	// punctuation may stand between a field's name and the word "value".
	punctuation = quotes + " \t\n:=,.<>/()]"
)

// valueAfterName spans the value of the field that the word s[start:end] names,
// if that is secret. Every notation is a name, a sign and a value.
func valueAfterName(s string, start, end int) (from, to int) {
	before, name := tail(s[:start], near), s[start:end]
	if next := skip(s, end, " /.,"); next > end && name[0] != '-' && !hasSuffix(before, "<", ":") {
		if word := s[next:wordEnd(s, next)]; word != "" && !isFiller(word) && !isValueWord(word) {
			return 0, 0 // the quick way out for most words of a sentence or a path
		}
	}
	level := secrecyOf(name)
	if level == inQuery && hasSuffix(before, ".") || level != public && hasSuffix(before, " ") && isPhrase(before, name) {
		level = secrecyOf(tail(s[:end], maxName)) // "tls.key", "API key"
	}
	if name == "Expired" && hasSuffix(before, "Key ") {
		level = always // PAN-OS echoes the key
	}
	if level == public || level == inQuery && !hasSuffix(before, "?", "&", "<") {
		return 0, 0
	}
	if word, after := valueWord(s, end, hasSuffix(before, `:"`, `: "`)); word > 0 && level >= inNotation && !isOneOf(name, "secret") {
		if from, to = valueAfterSign(s, word, after, always); from < to {
			return from, to
		}
	}
	return valueAfterSign(s, start, end, level)
}

func isPhrase(before, name string) bool {
	return isOneOf(name, "key", "secret", "token") && hasSuffix(strings.ToLower(tail(before, 8)), "api ", "secret ", "access ", "license ")
}

// valueWord finds the word "value" where that, and not the name, leads to the secret:
// `{"name":"DB_PASSWORD","value":"V"}`, `password: Invalid value: "V"`.
func valueWord(s string, i int, inRecord bool) (start, end int) {
	for s = head(s, i+near); ; i = end {
		start = skip(s, i, punctuation)
		end = wordEnd(s, start)
		switch word := s[start:end]; {
		case isValueWord(word):
			return start, end
		case word == "", !inRecord && !isFiller(word):
			return 0, 0
		}
	}
}

func isValueWord(word string) bool { return isOneOf(word, "value", "ParameterValue", "TYPE_STRING") }

func isFiller(word string) bool {
	switch word {
	case "a", "an", "the", "has", "with", "invalid", "Invalid", "Unsupported", "Duplicate", "unsupported", "duplicate", "bad", "illegal", "incorrect",
		"field", "parameter", "property", "attribute", "argument", "flag", "header", "request", "name", "Name", "key", "Key":
		return true
	}
	return false
}

func valueAfterSign(s string, start, end int, level secrecy) (from, to int) {
	before, name := tail(s[:start], near), s[start:end]
	sign := skip(s, end, quotes+blanks+"]")
	switch {
	case strings.HasPrefix(s[sign:], "="):
		from = skip(s, sign+1, ">")
		if sign > end || from > sign+1 || isQuoteAt(s, skip(s, from, blanks)) {
			from = skip(s, from, blanks)
		}
		if isScheme(s[from:wordEnd(head(s, from+maxName), from)]) && strings.HasSuffix(name, "uthorization") {
			return from, spanEnd(s, from, "\n\"&;")
		}
		return valueAt(s, from, " \t\n\"<>&;")
	case strings.HasPrefix(s[sign:], ":") && level >= inNotation:
		return valueAfterColon(s, before, name, sign, level)
	}
	if open := strings.LastIndexAny(before, "<>"); open >= 0 && before[open] == '<' && !strings.HasPrefix(before[open:], "</") && !isOneOf(name, "code") {
		return elementText(s, end)
	}
	from = skip(s, end, blanks+"),")
	isFlag := name[0] == '-' && level >= inNotation && strings.Trim(s[end:from], blanks) == "" && !strings.HasPrefix(s[from:], "-")
	if word, _ := nextWord(restOfLine(s[from:])); from > end && isFlag && !errorStart.MatchString(word) ||
		from > end && isQuoteAt(s, from) && (isValueWord(name) || s[end] == ' ' && isOneOf(name, "password", "passphrase")) {
		return valueAt(s, from, " \t\n\"")
	}
	return 0, 0
}

// valueAfterColon is the hard case, since a colon also joins the parts of an error or an ID.
func valueAfterColon(s, before, name string, colon int, level secrecy) (from, to int) {
	const valueEnd = " \t\n\"<]}"
	from = skip(s, colon+1, blanks)
	line := restOfLine(s[from:])
	word := line[:spanEnd(line, 0, valueEnd)]
	lead := strings.TrimRight(before, quotes+blanks+"-")
	startsLine, isTight := lead == "" || hasSuffix(lead, "\n"), from == colon+1
	isJSON := hasSuffix(before, `"`) && (isTight || hasSuffix(lead, "{", ",", "\n") || startsLine && strings.HasPrefix(line, "["))
	isHeader := level == always && hasSuffix(strings.ToLower(name), "authorization", "cookie")
	switch {
	case isQuoteAt(s, from), isJSON:
		return valueAt(s, from, valueEnd)
	case hasSuffix(before, "/", "#", ":"), hasSuffix(before, ".") && !startsLine && !looksRandom(word):
		return 0, 0 // "Client#WithAuthorization:" and "…/password:" are not labels
	case isOneOf(strings.TrimRight(word, "+-"), "|", ">"), line == "" && startsLine && level == always:
		return from, blockEnd(s, from, before)
	case !isTight && isDiagnosis(before, line, isHeader), name == "Token" && hasSuffix(before, "Help "): // Google's support asks for that
		return 0, 0
	case isHeader && !strings.HasPrefix(line, "["), !isTight && isOneOf(name, "value"):
		return from, spanEnd(s, from, "\n\"]")
	case level == always, looksRandom(word), startsLine && word == line,
		isTight && !strings.Contains(name, "-"): // a map or struct as Go prints it, and not "my-secret:latest"
		return valueAt(s, from, valueEnd)
	}
	return 0, 0
}

// valueBeforeName spans a value that precedes its field's name, after the word
// s[start:end]: `Value (V) for parameter PreSharedKey`, `{"value":"V","name":"password"}`.
func valueBeforeName(s string, start, end int) (from, to int) {
	if !isOneOf(s[start:end], "value") {
		return 0, 0
	}
	if strings.HasPrefix(s[end:], `":`) {
		end++
	}
	from = skip(s, end, ": ")
	if closer := strings.Index(restOfLine(s[from:]), ") "); closer > 0 && s[from] == '(' {
		from, to = from+1, from+closer
	} else if isQuoteAt(s, from) {
		from, to = quoted(s, from)
	} else {
		to = spanEnd(head(s, from+near), from, " \n")
	}
	words := strings.FieldsFunc(restOfLine(s[to:]), func(r rune) bool { return strings.ContainsRune(quotes+` \),:`, r) })
	if len(words) > 1 && isOneOf(words[0], "for", "at", "of", "in", "name", "key") {
		for words = words[1:]; len(words) > 1 && isFiller(words[0]); {
			words = words[1:]
		}
		// `value "x" of secret db` names a resource.
		if secrecyOf(words[0]) >= inNotation && !isOneOf(words[0], "secret") {
			return from, to
		}
	}
	return 0, 0
}
