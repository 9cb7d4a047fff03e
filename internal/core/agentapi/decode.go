package agentapi

import (
	"encoding/json"
	"fmt"
)

// DecodeSetup reads the content of SetupKey. That holds the RCON password, so the error quotes none of it.
func DecodeSetup(encoded []byte) (Setup, error) {
	var setup Setup
	if json.Unmarshal(encoded, &setup) != nil {
		return Setup{}, fmt.Errorf("%s is malformed: undo any edit of the revision's Secret", SetupKey)
	}
	return setup, nil
}
