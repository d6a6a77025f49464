package retry

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
	"github.com/cloudidem/cloudidem/internal/redact"
)

// story is a diagnostic: what happened, and what a Terraform user can do.
type story struct{ summary, happened, todo string }

func (e *Error) Error() string {
	if e.line != "" {
		return e.line
	}
	summary, detail := e.diagnostic()
	return summary + ".\n\n" + detail
}

// brief is the text under Step. It leaves out the advice, and all that differs
// from one attempt to the next, since a changed condition wakes the controller.
func (e *Error) brief() string {
	s := e.story()
	quotes := e.quotes(func(f *refusal) string {
		if f.hasMessage() {
			return passing.ReplaceAllString(f.message(), "$1")
		}
		return passing.ReplaceAllString(f.words(), "$1")
	})
	line := join(" ", append([]string{s.summary + ".", s.happened}, quotes...)...)
	return redact.Clip(strings.Join(strings.Fields(line), " "), maxLine)
}

// passing matches ports and request IDs in a quotation.
var passing = regexp.MustCompile(`(\d+\.\d+\.\d+\.\d+|\]):\d+|(?i:request[ _-]?id)\b[:=]? ?[\w-]+|\breq-[\da-f-]{36}`)

// list is for the middle of a paragraph.
func (e *Error) list(names []string) string {
	if e.isStep {
		return " " + inline(slices.Sorted(slices.Values(names))) + "."
	}
	return list(names) + "\n\n"
}

func (e *Error) diagnostic() (summary, detail string) {
	s := e.story()
	return s.summary, join("\n\n", append([]string{join(" ", s.happened, e.effort()), s.todo}, e.quotes((*refusal).words)...)...)
}

func (e *Error) story() story {
	s := e.ofCreate()
	if s.summary == "" {
		if s = e.ofResource(); e.made != "" {
			s.happened += " It was not tried again, because " + e.made + " during it."
			s.todo += "\n\nIf that resource is not in state, " + importOrDelete
		}
	}
	if f := e.latest(); f != nil {
		s.happened, s.todo = join(" ", s.happened, f.veto), join("\n\n", s.todo, e.hint(f))
	}
	return s
}

// hint tells the provider's author what would have settled f.
func (e *Error) hint(f *refusal) string {
	switch isUnread := f.is(errclass.Unknown) && f.from == ownCall; {
	case f.isUnseen && e.ended == nil && (isUnread && f.verdict.Cloud == "" || e.Reason == mayExist && f.verdict.Status/100 == 4):
		return useTransport
	case e.Reason == cannotTell && e.then == nil && f.evidenceFor(e.ID) == likely:
		return forDevelopers + "retry.Witness makes this check automatic."
	case f.wire == nil && (errors.Is(f.err, errNilPointer) || e.Op == opRead && isUnread && notFoundWords.MatchString(redact.RawText(f.err))):
		return forDevelopers + "if this means that the resource is gone, return errclass.Missing."
	}
	return ""
}

func (e *Error) ofResource() story {
	blockers := ""
	if names := e.Verdict.Dependents; len(names) > 0 {
		blockers = "It is blocked by:" + e.list(names)
	} else if e.Verdict.Class == errclass.InUseByDependent {
		blockers = "Another resource still depends on it. The cloud does not say which."
	}
	switch isDelete := e.Op == opDelete; {
	case e.Reason == interrupted:
		return story{"Interrupted while trying to " + e.task(), join(" ", blockers, "The run was canceled.", e.situation()), "Run plan to see what remains to be done."}
	case e.Reason == inUse && isDelete && e.first.has(fact.NotEmpty):
		return story{e.ID + " is still in use", "It was not deleted.", advice(e.Verdict)}
	case e.Reason == inUse && isDelete:
		return story{e.ID + " is still in use", blockers + " It was not deleted.", removeReference}
	case e.Reason == detachFailed:
		return story{e.ID + " is in use, and detaching it failed", blockers,
			"It stays in state. Correct what stopped the detaching, or remove the reference yourself, then try again."}
	case e.Reason == errclass.ReleasedWithParent.String() && isDelete:
		return story{e.ID + " cannot be deleted on its own", "", advice(e.Verdict)}
	case e.Reason == cannotTell:
		return e.ofDoubt()
	case e.Reason == stillExists:
		return story{e.ID + " still exists", `The cloud answered "not found", but a second check shows that the resource is there.`,
			"It stays in state. " + advice(e.Verdict)}
	case e.Reason == notVisible && e.Op != opUntil:
		return story{e.ID + " was created but cannot be read", "It may only be slow to appear, so it is not taken for gone.", lookForIt}
	case e.Reason == notVisible, e.Reason == errclass.NotFound.String() && e.Op == opUntil:
		return story{e.ID + " was not found while waiting for it", e.situation(), lookForIt}
	case e.Reason == broken:
		return story{e.ID + " did not become ready", e.situation(), "Waiting longer cannot help. " + advice(errclass.Verdict{})}
	}
	s := story{"Could not " + e.task(), join(" ", blockers, e.situation()),
		"The cloud may still be working on it, so the resource stays in state. Check it there, then try again, with a longer timeout if it needs one."}
	if f := e.latest(); f != nil && e.Reason != notReady && (e.ended == nil || f.passes()) {
		s.todo = advice(f.verdict)
	}
	if errors.Is(e.limit, errOutOfTime) && !e.isStep {
		s.summary = strings.Replace("Timed out trying to "+e.task(), "trying to wait", "waiting", 1)
	}
	return s
}

// ofDoubt is the story of a not-found that was not acted on.
func (e *Error) ofDoubt() story {
	s := story{"Cannot tell whether " + e.ID + " still exists", `The cloud answered "not found", but that is no proof that this resource is gone.`, checkPlace}
	switch f := e.latest(); {
	case f == nil, f.veto != "":
	case f.from == hookWitness:
		s.happened = "A check of access to the place where the resource lives has failed, so it may only be out of sight."
	case errors.Is(f.err, errNilPointer) && f.wire == nil:
		s.happened = "The read gave neither the resource nor an error."
	case f.is(errclass.NotFound):
		s.happened += " " + f.verdict.Why(e.ID)
	}
	if f := e.latest(); f.passes() || f.has(fact.NotAPI) {
		s.todo = advice(f.verdict)
	}
	s.todo = "The resource stays in state. " + s.todo
	return s
}

func (e *Error) task() string {
	switch {
	case e.memory.Accepted:
		return "confirm the deletion of " + e.ID
	case e.Op == opDo:
		return "complete the request"
	case e.Op == opUntil:
		return "wait for " + e.ID
	}
	return strings.ToLower(e.Op) + " " + e.ID
}

// situation is what the verb knows of the resource as it stops.
func (e *Error) situation() string {
	switch {
	case e.Reason == placeChanged && len(e.ids) == 2:
		return "It belongs to " + strconv.Quote(e.ids[0]) + ", but the credentials now lead to " + strconv.Quote(e.ids[1]) + ". Restore them, or clear the progress if it has moved."
	case e.Reason == notSaved && e.then == nil:
		return "Nothing was sent, because the progress came back changed when it was saved. Check that the status has a field for it."
	case e.memory.State != "":
		return "Its last state was " + e.memory.State + "."
	case e.memory.Accepted:
		return "The cloud accepted the delete, but the resource was not seen to go."
	case e.Reason == searchFailed:
		return "No create was sent, because the search for the result of an earlier one failed."
	case e.Op == opCreate && e.attempts > 0 && !e.mayExist:
		return "Nothing was created."
	}
	return ""
}

// effort says how long the verb tried, and what ended that.
func (e *Error) effort() string {
	spent := fmt.Sprintf("The provider gave up after %s, at attempt %d.", brief(e.took), e.attempts)
	switch {
	case e.attempts == 0:
		return "This step had not begun."
	case errors.Is(e.limit, errOneAttempt):
		return "Only one attempt was allowed."
	case e.limit != nil && e.ended == nil && e.asked > 0:
		return spent + " The server asked for a wait of " + brief(e.asked) + " (Retry-After), which is longer than the time that is left."
	case e.limit == nil && e.ended == nil && e.attempts == 1:
		return ""
	}
	return spent
}

// quotes are the words of the refusal, and of what failed after it.
func (e *Error) quotes(words func(*refusal) string) (quotes []string) {
	if e.first != nil {
		if e.Reason == notReady {
			quotes = append(quotes, "At least one poll failed on the way.")
		}
		quotes = append(quotes, e.first.leadIn()+words(e.first))
	}
	if f := e.then; f != nil && (f.from != ownCall || e.first == nil || words(f) != words(e.first)) {
		quotes = append(quotes, string(f.from), f.leadIn()+words(f))
	}
	return quotes
}

func detachWarning(id string, dependents []string, isDeleted bool) Warning {
	from := " whatever referred to it."
	if len(dependents) > 0 {
		from = ":" + list(dependents)
	}
	after := "The delete did not succeed, but the dependent may have changed. Run plan to see, and apply to repair it."
	if isDeleted {
		after = "If the configuration still has the reference, as it does when this resource is being replaced, the dependent now differs " +
			"from it. Run plan and apply again to repair it."
	}
	return Warning{
		Summary: "A dependent may have been changed outside the plan",
		Detail:  "To delete " + shown(id) + ", the provider set out to detach it from" + from + "\n\n" + after,
	}
}

func parentWarning(id string, f *refusal) Warning {
	return Warning{
		Summary: shown(id) + " was left to its parent",
		Detail: "It cannot be deleted on its own. It has been removed from state, but still exists until its parent is deleted.\n\n" +
			f.leadIn() + f.words(),
	}
}
