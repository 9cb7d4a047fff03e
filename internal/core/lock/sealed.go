package lock

// Sealed is a lock together with its stored form and its names, worked out once.
type Sealed struct {
	*Lock
	Bytes []byte
	Name  string
	// Files is the lock's Fingerprint.
	Files string
}

// Seal encodes a lock, which must not change afterwards.
func Seal(l *Lock) *Sealed {
	return seal(l, l.Encode())
}

// Open decodes a stored lock, keeping its bytes and so its name.
func Open(data []byte) (*Sealed, error) {
	l, err := Decode(data)
	if err != nil {
		return nil, err
	}
	return seal(l, data), nil
}

func seal(l *Lock, data []byte) *Sealed {
	return &Sealed{Lock: l, Bytes: data, Name: Name(data), Files: l.Fingerprint()}
}
