package proof

import (
	"slices"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/text"
)

// subject is what a reply says is missing. Clouds word that in too many ways to
// list, but with one grammar, which this file reads. It decides nothing.
type subject struct {
	stated bool   // the message has a not-found sentence
	kinds  []kind // the sentence's, then the code's
	name   string
	// plain is a last word without quotes. It is the name, or ends the kind.
	plain string
	// others are the other things that the sentence names, such as an owner.
	others []Segment
}

type tokens []text.Token

const (
	// The subject follows one of leads, or comes before one of trails.
	leads = "could not find|cannot find|can not find|can't find|can’t find|couldn't find|unable to find|failed to find|unable to locate|cannot locate|" +
		"no such|nonexistent|non-existent|there is no|there are no|" + lacks
	lacks  = "has no|does not have|doesn't have"
	trails = "not found|could not be found|cannot be found|can not be found|can't be found|does not exist|does not exists|do not exist|" +
		"doesn't exist|doesn’t exist|not exist|no longer exists|was deleted|has been deleted|has already been deleted|is missing|not present"
	// verbs may follow a name.
	verbs = "is are was were has have does do doesn't not cannot can can't could exists exist"
)

// readSubject takes the first not-found sentence that says what it is about.
func readSubject(message string, id Segment) (s subject) {
	all := tokens(text.Tokenize(message[:min(len(message), text.MaxWord)]))
	for i := 0; i < len(all) && s.name == "" && s.plain == "" && len(s.kinds) == 0; i++ {
		lead, trail := all[i:].phrase(leads), all[i:].phrase(trails)
		if lead == 0 && trail == 0 && !text.OneOf(all[i].Word, "no invalid unknown") {
			continue
		}
		head := all[:i].clause()
		if lead > 0 {
			s = all[i+lead:].sentence().nounPhrase()
		} else if trail > 0 {
			s = subjectAround(head, all[i+trail-1:])
		} else if rest := all[i+1:].sentence(); len(head) == 0 && rest.looksUp(all[i].Word) {
			s = withoutSettingsName(slices.DeleteFunc(slices.Clone(rest), func(t text.Token) bool { return t.Word == "found" }).nounPhrase())
		} else {
			continue
		}
		s.stated, s.others = true, all[i-len(head):].others(s.name, id)
	}
	if !s.stated && len(all) == 1 && isName(all[0]) && looksLikeID(all[0].Raw) {
		s.name = nameIn(all[0]) // the code says the rest
	} else if !s.stated {
		// Outside a known sentence, only what looks generated counts as a name.
		s.others = slices.DeleteFunc(all.others("", id), func(other Segment) bool { return !looksLikeID(other.Text) })
	}
	return s
}

// looksUp tells "No cluster found" and "Invalid stage identifier" from other
// sentences that start with those words.
func (ts tokens) looksUp(first string) bool {
	return slices.ContainsFunc(ts, func(t text.Token) bool {
		return first == "no" && (t.Word == "found" || t.IsPreposition()) || first == "unknown" || text.OneOf(t.Word, "id identifier")
	})
}

// withoutSettingsName allows for "No policy found for name: web", where web is the owner.
func withoutSettingsName(s subject) subject {
	if len(s.kinds) > 0 && s.kinds[0].isSetting() && strings.Count(s.name, "/") <= 2 {
		s.name = ""
	}
	return s
}

// subjectAround handles a name before the phrase, or after it: "Table not found: t".
// tail starts with the phrase's last word.
func subjectAround(head, tail tokens) subject {
	s, last := head.nounPhrase(), tail[0]
	if names := tail[1:].labelledNames(); s.name == "" && len(names) > 0 && !slices.ContainsFunc(head, text.Token.IsPreposition) {
		return append(slices.Clone(head.withoutVerb()), text.Token{Raw: "'" + strings.Join(names, ", ") + "'"}).nounPhrase()
	}
	if tail = tail.sentence()[1:]; s.name != "" || len(tail) == 0 || slices.ContainsFunc(head, text.Token.IsPreposition) ||
		!strings.HasSuffix(last.Raw, ":") && tail.announcement() == 0 {
		return s
	}
	for i := range tail {
		if tail[i:].phrase(trails) > 0 {
			return tail[:i].nounPhrase()
		}
	}
	// A remark in parentheses may follow the name.
	if i := slices.IndexFunc(tail, func(t text.Token) bool { return t.Raw[0] == '(' }); i > 0 {
		tail = tail[:i]
	}
	after := slices.Concat(head.withoutVerb(), tail).nounPhrase()
	if len(tail) == 1 && after.name == "" {
		after.name, after.plain = after.plain, ""
	}
	return withoutSettingsName(after)
}

// labelledNames reads a remark such as "[id: 0, name: web]". Zero is no ID.
func (ts tokens) labelledNames() (names []string) {
	for i := 1; i < len(ts) && ts[0].Raw[0] == '['; i++ {
		if name := strings.Trim(ts[i].Raw, ",]."); text.OneOf(strings.TrimPrefix(ts[i-1].Word, "["), "id name") && strings.Trim(name, "0") != "" {
			names = append(names, name)
		}
	}
	return names
}

func (ts tokens) nounPhrase() (s subject) {
	// An owner may come first: "For user alice, …" or "alice's …".
	ts = ts.withoutVerb()
	if i := slices.IndexFunc(ts, func(t text.Token) bool {
		return strings.HasSuffix(t.Word, "'s") || ts[0].IsPreposition() && strings.HasSuffix(t.Raw, ",")
	}); i >= 0 {
		ts = ts[i+1:]
	}
	if i := slices.IndexFunc(ts, text.Token.IsPreposition); i >= 0 && len(ts) > i+1 {
		switch {
		case ts[i].Word == "or": // of two that may be missing, the first is the container
			return ts[i+1:].skip("more").nounPhrase()
		case i > 0 && ts[i-1:].phrase("value of") > 0: // "the value of VpcId" is that ID
			return ts[i+1:].nounPhrase()
		case ts[i:].phrase("of type") > 0 && len(ts) > i+3 && !isName(ts[max(i-1, 0)]): // "the resource of type T with name N"
			ts = ts[i+2:]
		}
	}
	end, announced := len(ts), false
	for i := range ts {
		if n := ts[i:].announcement(); n > 0 && i+n < len(ts) {
			ts, end, announced = append(ts[:i:i], ts[i+n]), i+1, true
			break
		}
		// In "the referenced subnet", the word is part of the kind.
		isAdjective := ts[i].Word == "referenced" && len(ts[:i].skip("the a an")) == 0
		if ts[i].IsPreposition() && !isAdjective || i > 0 && text.OneOf(ts[i].Word, "is are") {
			end = i
			break
		}
	}
	if end == 0 {
		return s
	}
	var words []string
	for _, t := range ts[:end-1] {
		word := text.Unquote(t.Raw)
		words = append(words, word[strings.LastIndexAny(word, "./")+1:])
	}
	last := ts[end-1]
	if labelled := end > 1 && (strings.HasSuffix(ts[end-2].Raw, ":") && !kindOf(last.Raw).isKnown() || text.OneOf(ts[end-2].Word, "id name") && !text.OneOf(last.Word, "specified provided given")); announced || labelled || isName(last) {
		if s.name = nameIn(last); strings.HasSuffix(text.Unquote(last.Raw), "="+s.name) {
			words = append(words, last.Raw[:strings.IndexByte(last.Raw, '=')])
		}
	} else if word := text.Unquote(last.Raw); end == 1 || word != strings.ToLower(word) || len(kindOf(word)) == 0 ||
		slices.ContainsFunc(ts[:end], func(t text.Token) bool { return text.OneOf(t.Word, "specified requested") }) {
		words = append(words, word)
	} else {
		s.plain = word
	}
	if k := kindOf(words...); len(k) > 0 {
		s.kinds = []kind{k}
	}
	return s
}

// settlePlain takes the plain word for the name or for the end of the kind,
// going by the ID's name and by the kinds that show elsewhere.
func (s *subject) settlePlain(spelling *Spelling, name Segment, shown ...kind) {
	if s.plain == "" {
		return
	}
	before := slices.Concat(s.kinds...)
	whole := slices.Concat(before, kindOf(s.plain))
	isShown := func(k kind) bool {
		return slices.ContainsFunc(shown, func(other kind) bool { return spelling.fit(k, other) == agrees })
	}
	// In an unknown API, a word after no known kind is more likely the rest of one.
	soundsLikeKind := whole.isKnown() || spelling.Loose && len(before) > 0 && !before.isKnown()
	if spelling.same(Segment{Text: s.plain, AnyCase: true}, name) == Neither && (isShown(whole) || isShown(kindOf(s.plain)) || soundsLikeKind && (!isShown(before) || whole.isSetting())) {
		s.kinds, s.plain = []kind{whole}, ""
	}
	s.name = s.plain
}

// isName reports whether t is surely a name: it is quoted, or no plain word.
func isName(t text.Token) bool {
	raw := strings.TrimRight(t.Raw, ".,;:!")
	isField := text.HasAnySuffix(t.Word, "-uuid", "_uuid", "_id") && !looksLikeID(raw)
	return text.Unquote(raw) != raw || strings.ContainsAny(raw, "0123456789-_./:@") && !isField
}

// nameIn also reads key=name.
func nameIn(t text.Token) string {
	name := text.Unquote(strings.TrimSuffix(t.Raw, "'s"))
	if inner, closes := strings.CutSuffix(name, ")"); closes && !strings.Contains(name, "(") {
		name = text.Unquote(inner)
	}
	if key, value, ok := strings.Cut(name, "="); ok && !strings.ContainsAny(key, "/: ") && value != "" && !strings.ContainsAny(t.Raw[:1], `'"`) {
		return text.Unquote(value)
	}
	return name
}

// others lists the names in the sentence that ts starts with, each with the noun before it.
func (ts tokens) others(except string, id Segment) (names []Segment) {
	noun := ""
	for i, t := range ts {
		switch name, named := nameIn(t), isName(t) || ts.isPlainName(i, id); {
		case !named && !t.IsPreposition() && len(kindOf(name)) > 0:
			noun = name
		case named && name != except && name != "" && !strings.Contains(name, "://") &&
			!text.ContainsAny(strings.ToLower(noun+t.Word), "request", "correlation", "trace", "activity", "type", "kind", "code", "status"):
			names = append(names, Segment{Text: name, Kind: noun, AnyCase: true})
		}
		if strings.HasSuffix(t.Raw, ".") {
			break
		}
	}
	return names
}

// isPlainName knows alice in "for user alice" and "user alice has no key": a word
// that ends a phrase, after a kind. A known noun is a name only if it is id, or
// follows the kind of id.
func (ts tokens) isPlainName(i int, id Segment) bool {
	isBare := func(t text.Token) bool { return len(t.Word) == len(t.Raw) && !strings.HasSuffix(t.Word, "'s") }
	isLink := func(t text.Token) bool { return text.OneOf(t.Word, verbs) || t.IsPreposition() }
	if i == 0 || !isBare(ts[i-1]) || isLink(ts[i]) || i+1 < len(ts) && isBare(ts[i]) && !isLink(ts[i+1]) || isLink(ts[i-1]) {
		return false
	}
	if !slices.ContainsFunc(ts[max(i-4, 0):i-1], text.Token.IsPreposition) && !strings.HasSuffix(ts[i].Word, "'s") && ts[i+1:].phrase(lacks) == 0 {
		return false
	}
	before, word, own := kindOf(ts[i-1].Raw), kindOf(ts[i].Raw), kindOf(id.Kind)
	return len(word) > 0 && before.isKnown() && (!word.isKnown() || nameIn(ts[i]) == id.Text || slices.Contains(own, before[0]) && !slices.Contains(own, word[0]))
}

// announcement measures words such as "with the name" that introduce a name.
func (ts tokens) announcement() int {
	switch {
	case len(ts) > 0 && ts[0].Word == "named":
		return 1
	case len(ts) < 2 || !text.OneOf(ts[0].Word, "with for by"):
		return 0
	}
	rest := ts[1:].skip("the given specified")
	if len(rest) == 0 || !text.OneOf(rest[0].Word, "name id arn uuid identifier username login slug (name/id)") {
		return 0
	}
	return len(ts) - len(rest[1:].skip("of or name username"))
}

func (ts tokens) skip(words string) tokens {
	for len(ts) > 0 && text.OneOf(ts[0].Word, words) {
		ts = ts[1:]
	}
	return ts
}

func (ts tokens) withoutVerb() tokens {
	for len(ts) > 0 && text.OneOf(ts[len(ts)-1].Word, "was were is are does either exists") {
		ts = ts[:len(ts)-1]
	}
	return ts
}

// clause returns the tokens since the last full stop or "because", or since a
// colon that introduces more than a name.
func (ts tokens) clause() tokens {
	body := ts.withoutVerb()
	for i := len(body) - 1; i >= 0; i-- {
		introduces := strings.HasSuffix(body[i].Raw, ":") && (i < len(body)-2 || i == len(ts)-1 || body[i].Word == "found" || text.OneOf(body[0].Word, "error failed unable cannot")) && body[max(i-1, 0):].announcement() == 0
		if introduces || body[i].Word == "because" || strings.HasSuffix(body[i].Raw, ".") && (i < len(body)-1 || !isName(body[i])) {
			return ts[i+1:]
		}
	}
	return ts
}

func (ts tokens) sentence() tokens {
	if i := slices.IndexFunc(ts, func(t text.Token) bool { return text.HasAnySuffix(t.Raw, ".", ",", ";") }); i >= 0 {
		return ts[:i+1]
	}
	return ts
}

// phrase returns the length of the phrase that ts starts with, or 0.
func (ts tokens) phrase(phrases string) int {
	for more := len(ts) > 0 && strings.Contains(phrases, ts[0].Word); more; {
		var rest string
		rest, phrases, more = strings.Cut(phrases, "|")
		for n := 0; n < len(ts); n++ {
			word, tail, goesOn := strings.Cut(rest, " ")
			if rest = tail; ts[n].Word != word {
				break
			} else if !goesOn {
				return n + 1
			}
		}
	}
	return 0
}
