"""Tables, tournaments and parties as pure state machines: no Limnoria, no I/O and no clock."""
