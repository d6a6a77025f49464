package match

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/cloudidem/cloudidem/errclass/internal/proof"
	"github.com/cloudidem/cloudidem/errclass/internal/record"
	"github.com/cloudidem/cloudidem/errclass/internal/text"
	"github.com/cloudidem/cloudidem/internal/fact"
)

// Dialect is everything known about one cloud. It is never changed once built.
type Dialect struct {
	Cloud string

	// Typed decodes one link of an error chain, if its type is this cloud's.
	Typed func(err error) *record.Record
	// Chain decodes a whole chain, which came with resp, in place of all other ways.
	Chain func(err error, resp *http.Response) *record.Record
	// Forms are the printed errors that announce themselves with a marker.
	Forms []Form
	// TokenMarkers start the SDK's failures to get credentials.
	TokenMarkers []string
	// Bare decodes text that has no marker. It is tried only when no Form of any
	// cloud is in the text. isAssumed means that the caller has named this cloud.
	Bare func(s string, isAssumed bool) *record.Record
	// Protocol is a dialect that this cloud's API speaks too, and Owns tells which
	// of its records are this cloud's.
	Protocol *Dialect
	Owns     func(rec *record.Record) bool

	// StatusIn, which only the dialect of any HTTP API has, finds a status in text.
	StatusIn func(s string) int

	Rules Rules
	// Blockers are templates that find the dependents in an InUseByDependent
	// message, ahead of the shared ones.
	Blockers []string
	Spelling *proof.Spelling
	// OfSuccess are the facts of a call that gave no error.
	OfSuccess fact.Set

	once     sync.Once
	table    Table
	blockers []template
}

// Form is one way that an SDK prints errors.
type Form struct {
	// Marker starts at a word boundary. A # in it stands for a number.
	Marker string
	// Fits, if set, tells this SDK's use of a common marker from others'.
	Fits func(before, rest string) bool
	// Decode completes rec, whose Before is set. If Marker has a number, that is
	// Status, and rest follows it. Otherwise rest starts with the marker.
	Decode func(rec *record.Record, rest string)
}

// compiled runs on first use, so that a program pays only for the clouds it meets.
// A test sees to it that the built-in tables compile.
func (d *Dialect) compiled() *Dialect {
	d.once.Do(func() {
		d.table, _ = Compile(d.Rules)
		d.blockers, _ = compileAll(slices.Concat(d.Blockers, sharedBlockers))
	})
	return d
}

// Set is all the dialects, indexed for decoding. It is never changed once built.
type Set struct {
	// Clouds know their own SDKs. HTTP reads any other by its shape, and Network
	// judges what got no reply.
	Clouds        []*Dialect
	HTTP, Network *Dialect
	// unclaimed has no cloud, and judges what no other dialect knows.
	unclaimed Dialect
	markers   [256][]*marker // by their first byte
}

// NewSet combines the dialects.
func NewSet(network, http *Dialect, clouds ...*Dialect) *Set {
	s := &Set{Clouds: clouds, HTTP: http, Network: network, unclaimed: Dialect{Rules: Unclaimed}}
	for _, d := range clouds {
		forms := slices.Clone(d.Forms)
		for _, m := range d.TokenMarkers {
			forms = append(forms, Form{Marker: m, Decode: func(rec *record.Record, rest string) {
				rec.Status = cmp.Or(rec.Status, http.StatusIn(rest))
				rec.TokenFailure(rest)
			}})
		}
		for _, form := range forms {
			head, tail, _ := strings.Cut(form.Marker, "#")
			s.markers[head[0]] = append(s.markers[head[0]], &marker{form, head, tail, d})
		}
	}
	return s
}

// Dialects lists the clouds, then HTTP and the network.
func (s *Set) Dialects() []*Dialect {
	return slices.Concat(s.Clouds, []*Dialect{s.HTTP, s.Network})
}

// DecodeTyped reads err if a cloud knows its very type.
func (s *Set) DecodeTyped(err error) Finding {
	for _, d := range s.Clouds {
		if d.Typed != nil {
			if rec := d.Typed(err); rec != nil {
				return Finding{Dialect: d, Record: rec}
			}
		}
	}
	return Finding{}
}

// DecodeText reads a printed error. The first marker decides, since a later one
// is an error that the first quotes. only, if set, is the one cloud that may
// claim text without a marker.
func (s *Set) DecodeText(printed string, only *Dialect) Finding {
	f := Finding{Record: &record.Record{Oversized: len(printed) > record.MaxText}}
	if f.Oversized {
		return f
	}
	m, at, status, rest := s.firstMarker(printed)
	if m != nil {
		f.Dialect, f.Before, f.Status = m.dialect, printed[:at], status
		m.Decode(f.Record, rest)
	} else {
		s.decodeBare(&f, printed, only)
	}
	// A wording never overrides a status, and a marker may be inside another API's JSON body.
	switch outer := s.HTTP.StatusIn(f.Before); {
	case f.Dialect == nil, outer != 0 && (m == nil || strings.Count(printed[:at], `{"`) > strings.Count(printed[:at], "}")):
		if rec := s.HTTP.Bare(printed, false); rec != nil {
			return Finding{Dialect: s.HTTP, Record: rec}
		}
		if f.Dialect != nil {
			f.Doubt |= record.Nested
		}
	case outer != 0 && (outer != f.Status && f.Status != 0 || f.Reason == record.CodeTokenSource):
		f.Doubt |= record.Nested
	}
	return f
}

func (s *Set) decodeBare(f *Finding, printed string, only *Dialect) {
	for _, d := range s.Clouds {
		if d.Bare != nil && (only == nil || d == only) {
			if rec := d.Bare(printed, d == only); rec != nil {
				f.Dialect, f.Record, rec.Unmarked = d, rec, true
				return
			}
		}
	}
	f.SetMessage(printed)
}

// Settle gives an error of a shared protocol to the cloud that it is from.
func (s *Set) Settle(f *Finding, only *Dialect) {
	for _, d := range s.Clouds {
		if d.Protocol != nil && d.Protocol == f.Dialect && (d == only || only == nil && d.Owns(f.Record)) {
			f.Dialect = d
		}
	}
}

// isForeign reports whether id has a form that only a cloud other than d has.
func (s *Set) isForeign(d *Dialect, id string) bool {
	owns := func(cloud *Dialect) bool {
		ref := cloud.Spelling.Parse(id)
		return ref.Rooted || ref.OwnForm
	}
	return !d.Spelling.Loose && strings.ContainsAny(id, "/:") && !owns(d) && slices.ContainsFunc(s.Clouds, owns)
}

// marker is a Form, with its Marker split at the number.
type marker struct {
	Form
	head, tail string
	dialect    *Dialect
}

// firstMarker returns the earliest marker in printed, or nil.
func (s *Set) firstMarker(printed string) (m *marker, at, number int, rest string) {
	for at = range len(printed) {
		if at > 0 && text.IsAlnum(printed[at-1]) && text.IsAlnum(printed[at]) {
			continue
		}
		for _, m = range s.markers[printed[at]] {
			rest = printed[at:]
			ok := strings.HasPrefix(rest, m.head)
			if ok && m.head != m.Marker {
				number, rest, ok = text.CutNumber(rest[len(m.head):])
			}
			if ok && strings.HasPrefix(rest, m.tail) && (m.Fits == nil || m.Fits(printed[:at], rest)) {
				return m, at, number, rest
			}
			number = 0
		}
	}
	return nil, 0, 0, ""
}
