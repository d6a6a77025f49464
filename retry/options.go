package retry

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
)

const (
	defaultTimeout  = 20 * time.Minute
	defaultPatience = 5 * time.Minute

	unset time.Duration = -1
)

// Option changes one call of a verb. A negative duration, a nil function, or an
// option outside [Defaults] that does not apply to the verb makes the call fail
// before it has done anything. Of two of a kind, the later wins, except that
// [Parents] add up.
type Option func(*config)

const (
	opCreate = "Create"
	opRead   = "Read"
	opDelete = "Delete"
	opDo     = "Do"
	opUntil  = "Until"
	opSettle = "Settle"
)

type config struct {
	op    string
	fault error
	// The options are gone through twice: first those inDefaults count, and then
	// the others are overriding.
	inDefaults, overriding bool
	recent                 []*recentIDs

	timeout, patience, justCreated time.Duration
	leaveToParent                  bool
	parents                        []string
	inARow                         int

	singleRequest, repeatable bool
	callersToken              string

	detach      func(context.Context, []string) error
	confirm     func(context.Context) (bool, error)
	witness     func(context.Context) error
	findByToken func(context.Context, string) ([]string, error)
	classifier  *errclass.Classifier
	backoff     func(int) time.Duration
	onWait      func(Wait)

	progress *string
	save     func(context.Context) error
	place    func(context.Context) (string, error)
	// isPlaceDefault means that place came from Defaults, and needs no Step.
	isPlaceDefault bool
}

func (c *config) apply(opts []Option) {
	for i, opt := range opts {
		if opt == nil {
			c.require(false, fmt.Sprintf("option %d is nil", i+1))
			return
		}
		opt(c)
	}
}

// reconcile checks the options that depend on each other.
func (c *config) reconcile() {
	isStep := c.progress != nil
	c.require(isStep || c.place == nil || c.isPlaceDefault, "Place needs Step, which stores it")
	c.require(!isStep || c.callersToken == "", "Token does not go with Step, which keeps its own")
	c.require(!isStep || c.justCreated == unset, "JustCreated does not go with Step, which knows what is new")
	c.require(c.op != opSettle || isStep && c.findByToken != nil, "it needs Step and Recover")
	c.require(c.op != opDelete || c.confirm != nil || c.classifier == nil || !fact.Of(c.classifier.Classify(nil)).Has(fact.NeedsConfirm),
		"on this cloud a delete can succeed while the resource lives, so pass Confirm")
	if !isStep {
		c.place = nil
	}
}

// option returns an Option for the given verbs, or for all if there are none.
func option(name string, set func(*config), verbs ...string) Option {
	return func(c *config) {
		applies := verbs == nil || slices.Contains(verbs, c.op) || c.op == opSettle && verbs[0] == opCreate
		if !applies && !c.inDefaults {
			c.require(false, name+" does not apply: it is for "+strings.Join(verbs, ", "))
		} else if applies && c.inDefaults != c.overriding {
			set(c)
		}
	}
}

// unless returns o, or for a bad argument an Option that fails every call.
func (o Option) unless(isBad bool, fault string) Option {
	if isBad {
		return func(c *config) { c.require(false, fault) }
	}
	return o
}

// require records the first fault among the options.
func (c *config) require(ok bool, fault string) {
	if !ok && c.fault == nil {
		c.fault = fmt.Errorf("retry.%s: %s", c.op, fault)
	}
}

// Timeout bounds everything: calls, hooks and waits. The context's deadline
// applies if it is sooner. With neither, the limit is 20 minutes. Zero means one
// attempt, bounded only by the context. Only [Create] may run over, to keep an ID.
func Timeout(d time.Duration) Option {
	return option("Timeout", func(c *config) { c.timeout = d }).unless(d < 0, "Timeout is negative")
}

// Patience bounds the wait for the same dependents, in Delete, Do and a
// Repeatable Create. It starts at the first refusal, and again when a named
// blocker disappears. The default is 5 minutes. Zero means that the first
// refusal is final.
func Patience(d time.Duration) Option {
	return option("Patience", func(c *config) { c.patience = d }, opCreate, opDelete, opDo).unless(d < 0, "Patience is negative")
}

// Using classifies errors with a provider's own rules.
func Using(classifier *errclass.Classifier) Option {
	return option("Using", func(c *config) { c.classifier = classifier }).unless(classifier == nil, "the Using classifier is nil")
}

// Backoff replaces the schedule of waits, so that tests need not sleep. attempt
// counts from 1. A server's Retry-After is still obeyed, with no jitter.
//
// The default starts near 2 seconds and grows by 0.85 seconds an attempt to 10.
func Backoff(wait func(attempt int) time.Duration) Option {
	return option("Backoff", func(c *config) { c.backoff = wait }).unless(wait == nil, "the Backoff function is nil")
}

// OnWait calls notify before each wait. It is for SDKv2 functions without a
// context, where tflog has no logger.
func OnWait(notify func(Wait)) Option {
	return option("OnWait", func(c *config) { c.onWait = notify }).unless(notify == nil, "the OnWait function is nil")
}

// When applies option only if condition holds. A misused option fails the call
// either way.
func When(condition bool, option Option) Option {
	return Option(func(c *config) {
		trial := *c
		if option(&trial); condition {
			*c = trial
		}
		c.fault = trial.fault
	}).unless(option == nil, "the option of When is nil")
}

// Defaults makes one option of many, to be made once for a provider and passed to
// every verb. Each of opts applies to the verbs that it suits, and is skipped for
// the others. Options given to the call override them, wherever they stand.
//
// The value also remembers each ID that [Create] returns through it, until a verb
// has seen that resource, or for a minute. Meanwhile Read and Delete treat a
// not-found as under [JustCreated]. It is safe for concurrent use.
func Defaults(opts ...Option) Option {
	opts, recent := slices.Clone(opts), &recentIDs{ids: map[string]novelty{}}
	return func(c *config) {
		if c.overriding {
			return
		}
		outer := c.inDefaults
		c.inDefaults, c.recent = true, append(c.recent, recent)
		c.apply(opts)
		c.inDefaults = outer
	}
}
