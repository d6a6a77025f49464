//go:build go1.25

package retry_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"google.golang.org/api/googleapi"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/errclass/errtest"
	"github.com/cloudidem/cloudidem/retry"
)

func TestDiagnostics(t *testing.T) {
	virtual(t, "in use", func(t *testing.T) {
		_, err := retry.Delete(t.Context(), id, errtest.NewScript(of(errclass.InUseByDependent)).Call, every(time.Minute))
		wantText(t, err, id+" is still in use", "blocked by:\n  - projects/errtest-project/global/firewalls/web", "after 5m0s, at attempt 6",
			"is already being used by", "remove only the reference", "create_before_destroy", "same apply as the removal does not work", "name is fixed")
	})
	virtual(t, "a bucket that is not empty", func(t *testing.T) {
		notEmpty := errors.New("operation error S3: DeleteBucket, https response error StatusCode: 409, RequestID: 1, api error BucketNotEmpty: The bucket is not empty")
		_, err := retry.Delete(t.Context(), "logs", errtest.NewScript(notEmpty).Call, every(time.Minute))
		if wantText(t, err, "Empty it first"); strings.Contains(err.Error(), "create_before_destroy") {
			t.Error(err)
		}
	})
	virtual(t, "a proxy in front of AWS", func(t *testing.T) {
		page := errors.New("operation error EC2: DeleteVpc, https response error StatusCode: 404, RequestID: , api error UnknownError: UnknownError")
		_, err := retry.Delete(t.Context(), "vpc-1", errtest.NewScript(page).Call)
		wantText(t, err, "Check the endpoint and any proxy")
	})
	virtual(t, "Do has no delete remedies", func(t *testing.T) {
		err := retry.Do(t.Context(), errtest.NewScript(usedBy("a")).Call)
		if wantText(t, err, "blocked by:\n  - a"); strings.Contains(err.Error(), "create_before_destroy") {
			t.Error(err)
		}
	})
	for want, cause := range map[string]error{
		"no proof that this resource is gone": unproven(),
		"terraform state rm":                  errclass.Indirect(of(errclass.NotFound)),
		"Check the endpoint and any proxy":    &googleapi.Error{Code: 404, Body: "<html>"},
		"unprintable error":                   (*googleapi.Error)(nil),
		"xx…":                                 errors.New(strings.Repeat("x", 1<<21)),
	} {
		_, _, err := retry.Read(t.Context(), id, reading(errtest.NewScript(cause).Call))
		if wantText(t, err, want); strings.Contains(err.Error(), "indirect error") || len(err.Error()) > 10_000 {
			t.Errorf("not fit for a user: %.500s", err)
		}
	}
}

func TestAdviceComesBeforeTheCloudsWords(t *testing.T) {
	for class, want := range map[errclass.Class]string{
		errclass.Unknown: "Correct what it objects to", errclass.NotFound: "Look for it|Check the names|terraform state rm", errclass.Denied: "Check the provider's credentials",
		errclass.InUseByDependent: "Remove that dependency|remove only the reference", errclass.ReleasedWithParent: "Delete the parent",
		errclass.AlreadyExists: "terraform import", errclass.Busy: "Try again when", errclass.Throttled: "-parallelism", errclass.Transient: "Check the connection",
	} {
		virtual(t, class.String(), func(t *testing.T) {
			const other = "projects/acme/global/networks/other"
			call := errtest.NewScript(of(class)).Call
			opts := []retry.Option{every(time.Minute)}
			_, deleteErr := retry.Delete(t.Context(), other, call, opts...)
			_, _, readErr := retry.Read(t.Context(), other, reading(call), opts...)
			_, createErr := retry.Create(t.Context(), what, (&creates{replies: []reply{{err: of(class)}}}).call, opts...)
			_, untilErr := retry.Until(t.Context(), other, reading(call), func(int) (string, bool, error) { return "", true, nil }, opts...)
			for _, err := range []error{deleteErr, readErr, createErr, untilErr, retry.Do(t.Context(), call, opts...)} {
				var d diagnostics
				retry.Report(&d, retry.Result{}, err)
				ours, theirs, _ := strings.Cut(d.errors[0], "\n\nThe cloud said: ")
				if !regexp.MustCompile(want).MatchString(ours) || theirs != of(class).Error() {
					t.Errorf("want %q, and then only the cloud's words:\n%s", want, d.errors[0])
				}
			}
		})
	}
}

type reworded struct{ cause error }

func (reworded) Error() string   { return "ask the network team" }
func (e reworded) Unwrap() error { return e.cause }

func TestReport(t *testing.T) {
	const correctIt = "Correct the cause that is given below, then try again.\n\n"
	deleted, plain := retry.Delete(t.Context(), id, errtest.NewScript(errors.New("disk full")).Call)
	_, explained := retry.Delete(t.Context(), id, errtest.NewScript(unproven()).Call)
	for name, tc := range map[string]struct {
		res  retry.Result
		err  error
		want string
	}{
		"Delete names the resource": {deleted, plain, "Could not delete " + id + "\n" + correctIt + "For the provider's developers"},
		"a wrapper is kept":         {retry.Result{}, fmt.Errorf("region west: %w", explained), "Cannot tell whether " + id + " still exists\nregion west: The cloud"},
		"a wrapper that hides it":   {retry.Result{}, reworded{explained}, "Cannot tell whether " + id + " still exists\nask the network team"},
		"another call's denial":     {retry.Result{}, of(errclass.Denied), "The cloud denied the request\nThe cloud does not allow this."},
		"NSX-T's hidden message":    {retry.Result{}, errtest.NSXT.Error(errclass.Unknown, "web"), "\n\nThe cloud said: 255: Field level validation errors"},
		"a nil pointer":             {retry.Result{}, (*googleapi.Error)(nil), "The request failed\n" + correctIt + "The error was: unprintable error"},
	} {
		var d diagnostics
		if retry.Report(&d, tc.res, tc.err); len(d.errors) != 1 || !strings.Contains(d.errors[0], tc.want) {
			t.Errorf("%s: got %q, want %q", name, d.errors, tc.want)
		}
	}
	var d diagnostics
	retry.Report(&d, retry.Result{Warnings: []retry.Warning{{Summary: "s", Detail: "d"}}}, nil)
	if !reflect.DeepEqual(d, diagnostics{warnings: []string{"s\nd"}}) {
		t.Errorf("got %+v", d)
	}
}

func TestEachWaitIsLogged(t *testing.T) {
	virtual(t, "fields", func(t *testing.T) {
		var out bytes.Buffer
		ctx := tflogtest.RootLogger(t.Context(), &out)
		if _, err := retry.Delete(ctx, id, errtest.NewScript(usedBy("a"), usedBy("a"), nil).Call, every(3*time.Second)); err != nil {
			t.Fatal(err)
		}
		lines, err := tflogtest.MultilineJSONDecode(&out)
		if err != nil || len(lines) != 2 {
			t.Fatalf("%v, %v", lines, err)
		}
		for field, want := range map[string]string{
			"id": id, "class": "InUseByDependent", "rule": errclass.Classify(usedBy("a")).Rule, "attempt": "2", "wait": "3s", "dependents": "a",
		} {
			if got := fmt.Sprint(lines[1][field]); got != want {
				t.Errorf("%s = %q, want %q", field, got, want)
			}
		}
	})
}

func TestALogLineIsBounded(t *testing.T) {
	virtual(t, "with 20,000 dependents", func(t *testing.T) {
		names := make([]string, 20_000)
		for i := range names {
			names[i] = fmt.Sprint("group-", i)
		}
		var out bytes.Buffer
		told := 0
		_, err := retry.Delete(tflogtest.RootLogger(t.Context(), &out), id, errtest.NewScript(usedBy(names...), nil).Call,
			retry.OnWait(func(w retry.Wait) { told = len(w.Verdict.Dependents) }))
		if err != nil || out.Len() > 1000 || !strings.Contains(out.String(), "group-19, and more") || told != len(names) {
			t.Errorf("OnWait got %d names, and the log %d bytes: %.500s: %v", told, out.Len(), out.String(), err)
		}
	})
}

func TestNothingPrintedHoldsASecret(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	leaks := []string{
		"https://cloud.example.com/client/api?apiKey=%[1]s&command=listVolumes&signature=%[1]s", "https://a.blob.example.com/c?sv=2024&sig=%s",
		"https://admin:%s@nsx.example.com/api", "https://fw.example.com/api?type=op&key=%s", "Bearer %s", "\x1b[31mpass\x1b[0mword=%s",
	}
	for i := range 300 {
		secret := fmt.Sprintf("S3cr3t%x", r.Uint64())
		leak := fmt.Sprintf(leaks[r.IntN(len(leaks))], secret)
		refusal := []error{
			errors.New(`Get "` + leak + `": read: connection reset by peer`), usedBy(leak), errors.New("failed: " + leak),
			errclass.OperationError(404, "notFound", leak), fmt.Errorf("%s : %w", leak, of(errclass.ReleasedWithParent)),
		}[r.IntN(5)]
		virtual(t, fmt.Sprint(i), func(t *testing.T) {
			var out bytes.Buffer
			var d diagnostics
			res, err := retry.Delete(tflogtest.RootLogger(t.Context(), &out), leak, errtest.NewScript(refusal).Call,
				retry.LeaveToParent(), retry.Timeout(10*time.Second), detachWith(errtest.NewScript(nil, errors.New(leak))),
				retry.OnWait(func(w retry.Wait) { fmt.Fprintf(&out, "%+v", w) }))
			retry.Report(&d, res, err)
			retry.Report(&d, retry.Result{}, refusal)
			fmt.Fprintf(&out, "%+v %+v %+v %#v", res, err, d, errclass.Classify(refusal))
			if text := out.String(); strings.Contains(text, secret) || strings.Contains(text, "\x1b") {
				t.Errorf("leaked:\n%s", text)
			}
		})
	}
}

// TestAnyScript throws random errors, delays, options and cancellations at Delete.
func TestAnyScript(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	gone, parent := of(errclass.NotFound), of(errclass.ReleasedWithParent)
	pool := []error{
		nil, gone, parent, unproven(), errclass.Indirect(gone), errors.Join(gone, errors.New("x")), of(errclass.Denied), context.Canceled,
		usedBy("a"), usedBy("b"), usedBy("a"), of(errclass.Busy), of(errclass.Busy), of(errclass.Throttled), of(errclass.Transient), of(errclass.Transient),
	}
	seconds := func(n int) time.Duration { return time.Duration(r.IntN(n)) * time.Second }
	for i := range 1500 {
		virtual(t, fmt.Sprint(i), func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			start, timeout, cancelAt := time.Now(), time.Second+seconds(60), seconds(120)
			defer time.AfterFunc(cancelAt, cancel).Stop()
			var last error
			answer := func(ctx context.Context) error {
				select {
				case <-time.After(seconds(4)):
					return pool[r.IntN(len(pool))]
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			opts, confirmed := []retry.Option{retry.Timeout(timeout), retry.Patience(seconds(30)), retry.LeaveToParent()}, false
			if r.IntN(2) == 0 {
				opts = append(opts, retry.Detach(func(ctx context.Context, _ []string) error { return answer(ctx) }))
			}
			confirms := r.IntN(2) == 0
			if confirms {
				opts = append(opts, retry.Confirm(func(ctx context.Context) (bool, error) {
					exists, err := r.IntN(2) == 0, answer(ctx)
					confirmed = err == nil && !exists || same(err, gone)
					return exists, err
				}))
			}
			res, err := retry.Delete(ctx, id, func(ctx context.Context) error {
				last = answer(ctx)
				return last
			}, opts...)

			justified := map[retry.Outcome]bool{
				0:                  err != nil && !errclass.Classify(err).LikelyGone(id) && !errclass.Classify(errors.New(err.Error())).LikelyGone(id) && errors.As(err, new(*retry.Error)),
				retry.Deleted:      err == nil && res.Attempts > 0 && last == nil && confirms == confirmed,
				retry.AlreadyGone:  err == nil && (same(last, gone) || confirmed),
				retry.LeftToParent: err == nil && same(last, parent),
			}
			if !justified[res.Outcome] || time.Since(start) > min(timeout, cancelAt) {
				t.Errorf("after %v and %q: %+v, %v", time.Since(start), last, res, err)
			}
		})
	}
}

func same(a, b error) bool { return a == b } //nolint:errorlint // a wrapper changes the meaning
