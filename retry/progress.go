package retry

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/cloudidem/cloudidem/internal/redact"
)

// The text of a progress is a stored format: its version, a colon, and JSON. Every
// later release must read it.
const (
	progressPrefix = "1:"
	maxProgress    = 2000
)

// progress is what the verbs remember of one resource between calls.
type progress struct {
	// What is the digest of the create's description. Place is only shown, and its
	// digest compared.
	What     string `json:"what,omitempty"`
	Place    string `json:"place,omitempty"`
	PlaceSum string `json:"placeSum,omitempty"`
	origin
	Verbs map[string]tally `json:"verbs,omitempty"`
	Hold  *hold            `json:"hold,omitempty"`
}

// hold is the last failure, and the time before which no verb calls the cloud.
type hold struct {
	Op       string        `json:"op"`
	From     instant       `json:"from"`
	For      time.Duration `json:"for"`
	Again    bool          `json:"again,omitempty"`
	Reason   string        `json:"reason"`
	Limit    int           `json:"limit,omitempty"`
	MayExist bool          `json:"mayExist,omitempty"`
	Line     string        `json:"line"`
}

func digest(s string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(s))) }

// String cuts the hold's line if the text would be too long.
func (p *progress) String() string {
	for {
		data, _ := json.Marshal(p) // it holds only strings, numbers and flags
		if string(data) == "{}" {
			return ""
		}
		if len(data) < maxProgress || p.Hold == nil || len(p.Hold.Line) < 64 {
			return progressPrefix + string(data)
		}
		p.Hold.Line = redact.Clip(p.Hold.Line, len(p.Hold.Line)*3/4)
	}
}

func parseProgress(text string) (*progress, error) {
	p := &progress{}
	if text = strings.TrimSpace(text); text != "" {
		data, isKnown := strings.CutPrefix(text, progressPrefix)
		if !isKnown {
			return nil, errors.New("it is damaged, or from a later release")
		}
		decoder := json.NewDecoder(strings.NewReader(data))
		decoder.DisallowUnknownFields()
		if !strings.HasPrefix(data, "{") || !json.Valid([]byte(data)) || decoder.Decode(p) != nil || !p.isSound() {
			return nil, errors.New("it is damaged")
		}
	}
	// Another replica's clock may be ahead, and a time in the future would never pass.
	verbs := map[string]tally{}
	for op, t := range p.Verbs {
		t.Start, t.Since = min(t.Start, now()), min(t.Since, now())
		verbs[op] = t
	}
	if p.Verbs, p.Ended, p.CreatedAt = verbs, min(p.Ended, now()), min(p.CreatedAt, now()); p.Hold != nil {
		p.Hold.From = min(p.Hold.From, now())
	}
	return p, nil
}

func (p *progress) isSound() bool {
	const most = 1 << 30
	printed := p.Place
	for op, t := range p.Verbs {
		printed += t.State
		if !slices.Contains([]string{opCreate, opRead, opDelete, opDo, opUntil, opSettle}, op) ||
			t.Start <= 0 || t.Since < 0 || min(t.Waits, t.Faults, t.Streak) < 0 || max(t.Waits, t.Streak) > most {
			return false
		}
	}
	if h := p.Hold; h != nil {
		if printed += h.Line + h.Reason; h.From <= 0 || h.For < 0 || h.Limit < 0 || h.Limit >= len(limits()) || h.Line == "" || len(h.Line) > maxLine {
			return false
		}
	}
	return !strings.ContainsFunc(printed, unicode.IsControl) && min(p.Ended, p.CreatedAt) >= 0 && (!p.Pending || p.Token != "" && p.Created == "")
}
