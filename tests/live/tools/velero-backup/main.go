// Makes a Backup from a Schedule with Velero's own builder, as its schedule controller does.
//
// usage: velero-backup NAME < SCHEDULE.json > BACKUP.json
package main

import (
	"encoding/json"
	"log"
	"os"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/builder"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: velero-backup NAME < SCHEDULE.json > BACKUP.json")
	}
	var schedule velerov1.Schedule
	if err := json.NewDecoder(os.Stdin).Decode(&schedule); err != nil {
		log.Fatal(err)
	}
	backup := builder.ForBackup(schedule.Namespace, os.Args[1]).FromSchedule(&schedule).Result()
	if err := json.NewEncoder(os.Stdout).Encode(backup); err != nil {
		log.Fatal(err)
	}
}
