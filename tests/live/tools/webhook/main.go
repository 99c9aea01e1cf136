// An admission webhook that refuses an Alert without a level.
//
// usage: webhook CERTIFICATE KEY
package main

import (
	"encoding/json"
	"log"
	"net/http"
	"os"
)

type review struct {
	Request struct {
		UID    string
		Object struct{ Spec struct{ Level string } }
	}
}

func admit(writer http.ResponseWriter, request *http.Request) {
	var asked review
	if err := json.NewDecoder(request.Body).Decode(&asked); err != nil {
		http.Error(writer, err.Error(), http.StatusBadRequest)
		return
	}
	answer := map[string]any{
		"apiVersion": "admission.k8s.io/v1",
		"kind":       "AdmissionReview",
		"response": map[string]any{
			"uid":     asked.Request.UID,
			"allowed": asked.Request.Object.Spec.Level != "",
			"status":  map[string]string{"message": "an Alert needs a level"},
		},
	}
	if err := json.NewEncoder(writer).Encode(answer); err != nil {
		log.Print(err)
	}
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: webhook CERTIFICATE KEY")
	}
	log.Fatal(http.ListenAndServeTLS(":8443", os.Args[1], os.Args[2], http.HandlerFunc(admit)))
}
