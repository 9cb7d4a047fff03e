package portal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	strictjson "sigs.k8s.io/json"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const maxBody = 64 << 10

// order is the body of POST /instances.
type order struct {
	Name     string                   `json:"name"`
	Template string                   `json:"template"`
	Owners   []v1alpha1.InstanceOwner `json:"owners"`
	TTL      v1alpha1.Duration        `json:"ttl"`
	Step     v1alpha1.StepName        `json:"step"`
}

func readOrder(w http.ResponseWriter, r *http.Request) (*v1alpha1.ServerInstance, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &problem{Code: http.StatusRequestEntityTooLarge, Message: fmt.Sprintf("the body is larger than %d bytes", maxBody)}
	} else if err != nil {
		return nil, &problem{Code: http.StatusBadRequest, Message: "the body did not arrive whole and in time"}
	}
	// Some Windows tools begin a file with a byte order mark.
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))

	// The first decoder names a field of the wrong type, and the second one that is unknown or repeated.
	var asked order
	err = json.Unmarshal(body, &order{})
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return nil, badField(mismatch.Field, "cannot be a JSON "+mismatch.Value+": owners is a list of objects, and all else is text")
	}
	strays, err := strictjson.UnmarshalStrict(body, &asked)
	if err != nil {
		return nil, &problem{Code: http.StatusBadRequest, Message: `the body is not a JSON object: send one such as {"name": "desk-1", "template": "classroom"}`}
	}
	if stray, ok := errors.AsType[strictjson.FieldError](errors.Join(strays...)); ok {
		return nil, badField(stray.FieldPath(), "is unknown or repeated: the fields are name, template, owners, ttl and step")
	}
	instance := &v1alpha1.ServerInstance{Spec: v1alpha1.ServerInstanceSpec{
		TemplateRef: v1alpha1.TemplateRef{Name: asked.Template}, Owners: asked.Owners, TTL: asked.TTL, Step: asked.Step,
	}}
	instance.Name = asked.Name
	return instance, nil
}
