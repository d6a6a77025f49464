package errclass

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cloudidem/cloudidem/errclass/internal/clouds"
	"github.com/cloudidem/cloudidem/errclass/internal/match"
	"github.com/cloudidem/cloudidem/internal/redact"
)

// Classify says what err means, by the built-in rules. It leaves err and any
// response body in it readable.
//
// Of joined errors, the branches that have a class must agree. Gone, likely gone
// and ReleasedWithParent, which can end in success, need every branch.
func Classify(err error) Verdict {
	return (*Classifier)(nil).Classify(err)
}

// Of returns Classify(err).Class.
func Of(err error) Class {
	return (*Classifier)(nil).Of(err)
}

// IsGone reports whether err, from a read or delete of id, proves that id no
// longer exists. It always equals Classify(err).Gone(id).
//
// err must come from a call about id. Some replies name nothing, such as PAN-OS's
// "Object not found" and CloudStack's "Network ID=204 doesn't exist", and are
// then taken to be about id. Wrap the errors of other calls in [Indirect].
func IsGone(err error, id string) bool {
	return (*Classifier)(nil).IsGone(err, id)
}

// Classify is the package's [Classify] with c's cloud and rules. A nil
// Classifier has every cloud, and no rules of its own.
func (c *Classifier) Classify(err error) Verdict {
	v := c.judge(err)
	v.Code, v.Message = redact.Line(v.Code), redact.Text(v.Message)
	v.Dependents = slices.Clone(v.Dependents)
	for i, name := range v.Dependents {
		v.Dependents[i] = redact.Line(name)
	}
	return v
}

// Of is the package's [Of] with c's cloud and rules.
func (c *Classifier) Of(err error) Class {
	return c.judge(err).Class
}

// IsGone is the package's [IsGone] with c's cloud and rules.
func (c *Classifier) IsGone(err error, id string) bool {
	return c.judge(err).Gone(id)
}

// judge is the one decision path. Its verdict's text is not yet safe to show.
func (c *Classifier) judge(err error) (v Verdict) {
	if err == nil {
		if v.Rule = "none: the error is nil"; c != nil && c.only != nil {
			v.learn(c.only.OfSuccess)
		}
		return v
	}
	// An error's own methods can panic, as on a nil field deep inside.
	defer func() {
		if recover() != nil {
			v = Verdict{Rule: "none: a method of the error panicked"}
		}
	}()
	if why := checkLinks(err, 1, new(int)); why != "" {
		return Verdict{Rule: "none: " + why}
	}
	var w walk
	if c != nil {
		w.Classifier = *c
	}
	w.set = cmp.Or(w.set, clouds.All)
	return w.verdict(err, nil)
}

// Classifier is a provider's own view of errors: its cloud, and its own rules
// ahead of the built-in ones. It is safe for concurrent use.
type Classifier struct {
	set   *match.Set
	rules []match.Custom
	// only is the one cloud that is consulted, if there is one.
	only *match.Dialect
}

// New returns a Classifier that tries rules in order, then those of every cloud.
// It refuses a malformed rule, with an error that names the rule and the fault.
func New(rules ...Rule) (*Classifier, error) {
	return newClassifier(Classifier{set: clouds.All}, rules)
}

// For is [New] for a provider of one cloud, which is a value of [Verdict.Cloud].
// Other clouds' errors are Unknown, so that another system's "not found" is
// never taken for this one's. Prefer it to New.
func For(cloud string, rules ...Rule) (*Classifier, error) {
	only, err := findCloud(cloud, clouds.All.Dialects())
	if err != nil {
		return nil, fmt.Errorf("errclass: %w", err)
	}
	return newClassifier(Classifier{set: clouds.All, only: only}, rules)
}

func findCloud(cloud string, known []*match.Dialect) (*match.Dialect, error) {
	var names []string
	for _, d := range known {
		if names = append(names, d.Cloud); d.Cloud == cloud {
			return d, nil
		}
	}
	return nil, fmt.Errorf("cloud %q is not one of %s", cloud, strings.Join(names, ", "))
}

func newClassifier(c Classifier, rules []Rule) (*Classifier, error) {
	known := c.set.Dialects()
	if c.only != nil {
		known = []*match.Dialect{c.only, c.set.Network}
	}
	for i, r := range rules {
		if r.Name == "" {
			return nil, fmt.Errorf("errclass: rule %d has no name", i+1)
		}
		if slices.ContainsFunc(rules[:i], func(other Rule) bool { return other.Name == r.Name }) {
			return nil, fmt.Errorf("errclass: two rules are named %q", r.Name)
		}
		custom, err := r.compile(known)
		if err != nil {
			return nil, fmt.Errorf("errclass: rule %q: %w", r.Name, err)
		}
		c.rules = append(c.rules, custom)
	}
	return &c, nil
}
