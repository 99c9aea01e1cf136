package argocd

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// IgnoreDifference is an entry of an Application's ignoreDifferences.
type IgnoreDifference struct {
	Group, Kind, Name, Namespace string
	JSONPointers                 []string
}

type ignoring []IgnoreDifference

func (entries ignoring) pointers(obj object) (pointers []string) {
	for _, e := range entries {
		if e.Group == obj.GroupVersionKind().Group && e.Kind == obj.GetKind() &&
			(e.Name == "" || e.Name == obj.GetName()) &&
			(e.Namespace == "" || e.Namespace == obj.GetNamespace()) {
			pointers = append(pointers, e.JSONPointers...)
		}
	}
	return pointers
}

// holder returns the mapping that a JSON pointer ends in, or nil, and the pointer's last key.
func holder(obj object, pointer string) (map[string]any, string) {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	parts := strings.Split(pointer, "/")[1:]
	var node any = obj.Object
	for _, part := range parts[:len(parts)-1] {
		mapping, _ := node.(map[string]any)
		list, _ := node.([]any)
		node = mapping[unescape.Replace(part)]
		if index, err := strconv.Atoi(part); err == nil && index >= 0 && index < len(list) {
			node = list[index]
		}
	}
	mapping, _ := node.(map[string]any)
	return mapping, unescape.Replace(parts[len(parts)-1])
}

// Normalize removes the ignored fields before a comparison.
func (entries ignoring) Normalize(obj object) error {
	for _, pointer := range entries.pointers(obj) {
		mapping, key := holder(obj, pointer)
		delete(mapping, key)
	}
	return nil
}

// respect gives the ignored fields of target their live values: RespectIgnoreDifferences=true.
func (entries ignoring) respect(target, live object) {
	if target == nil || live == nil {
		return
	}
	for _, pointer := range entries.pointers(target) {
		to, key := holder(target, pointer)
		from, _ := holder(live, pointer)
		delete(to, key)
		if value, exists := from[key]; exists && to != nil {
			to[key] = runtime.DeepCopyJSONValue(value)
		}
	}
}
