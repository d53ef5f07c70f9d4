"""The rehearsal: what the uncut sheets of the kit say of a print, a light and a camera."""
