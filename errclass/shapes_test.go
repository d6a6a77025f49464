package errclass_test

import (
	"errors"
	"fmt"
	"net/http"
)

// multiConfigResponse has the shape of pango's reply to a batch.
type multiConfigResponse struct {
	Code    int
	Results []pangoError
}

func (e *multiConfigResponse) Error() string {
	if len(e.Results) == 0 {
		return "unknown multi-config error format"
	}
	return e.Results[len(e.Results)-1].Msg
}

// Ok is the method by which the type is known.
func (e *multiConfigResponse) Ok() bool { return false }

// awsAPIError has the shape of smithy's APIError.
type awsAPIError struct{ Code, Message string }

func (e awsAPIError) Error() string { return "api error " + e.Code + ": " + e.Message }

// ErrorCode is one of the two methods by which the type is known.
func (e awsAPIError) ErrorCode() string { return e.Code }

// ErrorMessage is the other.
func (e awsAPIError) ErrorMessage() string { return e.Message }

// awsOperationError has the shape of smithy's OperationError.
type awsOperationError struct {
	ServiceID, OperationName string
	Err                      error
}

func (e *awsOperationError) Error() string {
	return fmt.Sprintf("operation error %s: %s, %v", e.ServiceID, e.OperationName, e.Err)
}

func (e *awsOperationError) Unwrap() error { return e.Err }

// Service is one of the two methods by which the type is known.
func (e *awsOperationError) Service() string { return e.ServiceID }

// Operation is the other.
func (e *awsOperationError) Operation() string { return e.OperationName }

// awsResponseError has the shape of the AWS SDK's ResponseError.
type awsResponseError struct {
	Response  *struct{ *http.Response }
	RequestID string
	Err       error
}

func (e *awsResponseError) Error() string {
	return fmt.Sprintf("https response error StatusCode: %d, RequestID: %s, %v", e.HTTPStatusCode(), e.RequestID, e.Err)
}

func (e *awsResponseError) Unwrap() error { return e.Err }

// HTTPStatusCode is the method by which the type is known.
func (e *awsResponseError) HTTPStatusCode() int { return e.Response.StatusCode }

// ServiceRequestID is empty if the reply was not the service's.
func (e *awsResponseError) ServiceRequestID() string { return e.RequestID }

// unexpectedResponseCode has the shape of gophercloud's error.
type unexpectedResponseCode struct {
	Method, URL string
	Expected    []int
	Actual      int
	Body        []byte
}

func (e unexpectedResponseCode) Error() string {
	return fmt.Sprintf("Expected HTTP response code %v when accessing [%s %s], but got %d instead: %s", e.Expected, e.Method, e.URL, e.Actual, e.Body)
}

// GetStatusCode is the method by which the type is known.
func (e unexpectedResponseCode) GetStatusCode() int { return e.Actual }

// pangoError has the shape of pango's errors.Panos.
type pangoError struct {
	Msg  string
	Code int
}

func (e pangoError) Error() string { return e.Msg }

// ObjectNotFound is the method by which the type is known.
func (e pangoError) ObjectNotFound() bool { return e.Code == 7 }

// vapiError has the shape of every error of NSX-T's SDK.
type vapiError struct {
	Messages  []localizableMessage
	Data      *structValue
	ErrorType string
}

func (e vapiError) Error() string { return "com.vmware.vapi.std.errors." + e.ErrorType }

// localizableMessage is where a transport failure's text ends up.
type localizableMessage struct{ DefaultMessage string }

// dataValue is any of the SDK's boxed values.
type dataValue interface{ boxed() }

// structValue is a boxed JSON object.
type structValue map[string]dataValue

func (*structValue) boxed() {}

// Field returns the named member.
func (s *structValue) Field(name string) (dataValue, error) {
	if value, ok := (*s)[name]; ok {
		return value, nil
	}
	return nil, errors.New("no field " + name)
}

// box is a boxed string or number or, around another dataValue, an optional.
type box[T comparable] struct{ V T }

func (*box[T]) boxed() {}

// Value unboxes.
func (b *box[T]) Value() T { return b.V }

// nsxReply returns the error that the SDK makes of a JSON reply.
func nsxReply(status int, code int64, message string) vapiError {
	kind, ok := map[int]string{
		http.StatusBadRequest: "invalid_request", http.StatusPreconditionFailed: "invalid_request",
		http.StatusUnauthorized: "unauthenticated", http.StatusForbidden: "unauthorized",
		http.StatusNotFound: "not_found", http.StatusConflict: "concurrent_change",
		http.StatusTooManyRequests: "service_unavailable", http.StatusServiceUnavailable: "service_unavailable",
	}[status]
	if !ok {
		kind = "internal_server_error"
	}
	return vapiError{ErrorType: kind, Data: &structValue{"error_code": &box[int64]{code}, "error_message": &box[string]{message}}}
}

// statusError has the name and shape of apimachinery's error.
type statusError struct{ ErrStatus apiStatus }

func (e *statusError) Error() string { return e.ErrStatus.Message }

// apiStatus is the API server's reply.
type apiStatus struct {
	Code            int
	Reason, Message string
	Details         *statusDetails
}

// statusDetails holds the reply's Retry-After.
type statusDetails struct{ RetryAfterSeconds int32 }
