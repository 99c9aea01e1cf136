package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/cache"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	settleTime = 200 * time.Millisecond
	// Longer than the Job controller's first two retries, and than Argo CD's wait before a self-heal.
	stallTime = 4 * time.Second
	// The garbage collector learns of a new kind only every 30 seconds.
	collectorTime = 35 * time.Second
)

// Plan is what a scenario says of containers and operators, since none really runs.
// Tasks and workloads go by name, and a name may be a glob.
type Plan struct {
	Fails     []string              // tasks whose next run fails
	Awaited   []string              // tasks that every workload waits for
	Needs     map[string][]string   // the "Kind/name" without which a task fails, or an object is not ready
	Does      map[string][][]string // a task's kubectl commands
	Folder    string                // in which those run
	Unready   []string              // "Kind/name" that never get ready
	Operators map[string]string     // the Deployment that reconciles a kind
}

// Event is a create, a delete, a workload's start, or a task's run or fail.
type Event struct {
	What     string    `json:"what"`
	Object   string    `json:"object"`
	UID      types.UID `json:"uid"`
	revision int
}

// Run is the part of the cluster that one app lives in.
type Run struct {
	scope   string
	objects cache.ClusterCache

	mutex      sync.Mutex
	plan       Plan
	events     []Event
	handled    map[string]bool
	succeeded  []string
	blocked    map[types.UID]string
	collecting map[types.UID]bool
	changed    time.Time
	busy       int
}

func newRun(scope string, objects cache.ClusterCache) *Run {
	return &Run{
		scope: scope, objects: objects, changed: time.Now(), handled: map[string]bool{},
		blocked: map[types.UID]string{}, collecting: map[types.UID]bool{},
	}
}

func (r *Run) holds(obj object) bool {
	return strings.Contains(obj.GetNamespace(), r.scope) || strings.Contains(obj.GetName(), r.scope) ||
		strings.Contains(obj.GetKind(), r.scope)
}

func (r *Run) locked(action func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	action()
}

// SetPlan replaces the plan. Tasks that have run stay run.
func (r *Run) SetPlan(plan Plan) {
	r.locked(func() { r.plan, r.changed = plan, time.Now() })
}

// once is true the first time that it is asked about an action on an object.
func (r *Run) once(action string, obj object) (first bool) {
	key := action + string(obj.GetUID())
	r.locked(func() { first, r.handled[key] = !r.handled[key], true })
	return first
}

// record orders events by etcd's revision, since each kind has a watch of its own.
func (r *Run) record(what, name string, obj object) {
	revision, _ := strconv.Atoi(obj.GetResourceVersion())
	r.locked(func() { r.events = append(r.events, Event{what, name, obj.GetUID(), revision}) })
}

func (r *Run) observe(event watch.EventType, obj object) {
	isGoing := event == watch.Deleted || obj.GetDeletionTimestamp() != nil
	if len(obj.GetOwnerReferences()) == 0 {
		if event == watch.Added && r.once("create", obj) {
			r.record("create", describe(obj), obj)
		}
		if isGoing && r.once("delete", obj) {
			r.record("delete", describe(obj), obj)
		}
	}
	r.locked(func() {
		r.changed = time.Now()
		delete(r.collecting, obj.GetUID())
		if isGoing {
			delete(r.blocked, obj.GetUID())
		}
		if event != watch.Deleted && isCustom(obj) && slices.Contains(obj.GetFinalizers(), "foregroundDeletion") {
			r.collecting[obj.GetUID()] = true
		}
	})
}

// notice records a custom resource that came with no event, as the first ones of a new kind do.
func (r *Run) notice(obj object) {
	if isCustom(obj) && len(obj.GetOwnerReferences()) == 0 && r.once("create", obj) {
		r.record("create", describe(obj), obj)
	}
}

// TakeEvents returns the events since the last call, in order.
func (r *Run) TakeEvents() []Event {
	r.Settle()
	events := []Event{}
	r.locked(func() { events, r.events = append(events, r.events...), nil })
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.revision, b.revision) })
	return events
}

func (r *Run) isQuietFor(duration time.Duration) (quiet bool) {
	r.locked(func() { quiet = r.busy == 0 && time.Since(r.changed) >= duration })
	return quiet
}

// Stalled says whether nothing has changed for so long that nothing will.
func (r *Run) Stalled() bool {
	patience := stallTime
	r.locked(func() {
		if len(r.collecting) > 0 {
			patience = collectorTime
		}
	})
	return r.isQuietFor(patience)
}

// wasCacheBusy waits for the cache, which passes on no events while it learns of a new kind.
func (r *Run) wasCacheBusy() bool {
	start := time.Now()
	r.objects.GetAPIResources()
	return time.Since(start) > tick/10
}

// Settle returns once the cache has caught up with what was just done.
func (r *Run) Settle() {
	for time.Sleep(settleTime); r.wasCacheBusy() || !r.isQuietFor(settleTime); {
		time.Sleep(tick)
	}
}

func (r *Run) block(obj object, name string, lacks []string) {
	r.locked(func() {
		delete(r.blocked, obj.GetUID())
		if len(lacks) > 0 {
			r.blocked[obj.GetUID()] = fmt.Sprintf("%s lacks %s", name, strings.Join(lacks, ", "))
		}
	})
}

// Blocked names what cannot start, and why.
func (r *Run) Blocked() (text string) {
	r.locked(func() { text = strings.Join(slices.Compact(slices.Sorted(maps.Values(r.blocked))), "; ") })
	return text
}
